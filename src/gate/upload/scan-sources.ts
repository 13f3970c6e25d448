import { pathInBundle, type Detector } from "../detect/detectors.js";
import { findKeyedValue, findPattern, type FoundText } from "../detect/find-use.js";
import type { FloorDetect } from "../detect/read-detect.js";
import { withoutSkippedLines } from "../detect/skip-lines.js";
import type { Tree } from "../detect/tree.js";
import { refuseLarge, UnreadableSource, withinPatternTime } from "./limits.js";
import { entriesOf, treeOfData } from "./tree-of-data.js";

/** Each path under the manifest's folder, to that file's parsed data or its text. */
export type Sources = Readonly<Record<string, unknown>> | ReadonlyMap<string, unknown>;

/** An engine's own parser. It throws on text that it cannot read. */
export type ParseSource = (text: string, file: string) => unknown;

export interface SourceUse {
  readonly floor: string;
  readonly file: string;
  readonly text: string;
}

type UploadScan =
  | { readonly uses: readonly SourceUse[] }
  | { readonly floor: string; readonly file: string; readonly reason: string };

/** The first use of each floor in an upload, or else its first source that cannot be read. */
export function scanSources(
  sources: Sources,
  detectorsOf: (inBundle: string) => readonly Detector[],
  parse: ParseSource | undefined,
): UploadScan {
  const files = entriesOf(sources);
  if (files === undefined)
    throw new TypeError("The sources must be an object or a Map, from each path to its parsed data or text.");
  const uses = new Map<string, SourceUse>();
  for (const [file, content] of files.sort(([left], [right]) => (left < right ? -1 : 1))) {
    const findUse = searcherOf(file, content, parse);
    for (const { name: floor, detect } of detectorsOf(pathInBundle(file))) {
      try {
        const use = findUse(detect);
        if (use && !uses.has(floor)) uses.set(floor, { floor, file, text: use.text });
      } catch (error) {
        if (!(error instanceof UnreadableSource)) throw error;
        return { floor, file, reason: error.message };
      }
    }
  }
  return { uses: [...uses.values()] };
}

function searcherOf(
  file: string,
  content: unknown,
  parse: ParseSource | undefined,
): (detect: FloorDetect) => FoundText | undefined {
  const parsed = new Map<string | undefined, Tree[]>();

  function text(): string {
    if (typeof content !== "string") throw new UnreadableSource(`a "pattern" needs its text, as a string.`);
    refuseLarge(content.length);
    return content;
  }

  function data(skipLines: RegExp | undefined): unknown {
    if (typeof content !== "string") return content;
    if (parse === undefined)
      throw new UnreadableSource(
        `it came as text. Pass its parsed data, or give the gate a "parse" function.`,
      );
    const whole = text();
    const kept = skipLines ? withinPatternTime(() => withoutSkippedLines(file, whole, skipLines)) : whole;
    try {
      return parse(kept, file);
    } catch (error) {
      throw new UnreadableSource(
        `it does not parse: ${String((Object(error) as Partial<Error>).message ?? error)}`,
      );
    }
  }

  return (detect) => {
    if ("pattern" in detect) return withinPatternTime(() => findPattern(text(), detect.pattern));
    const roots = parsed.get(detect.skipLines?.source) ?? [treeOfData(data(detect.skipLines))];
    parsed.set(detect.skipLines?.source, roots);
    return findKeyedValue(roots, detect);
  };
}
