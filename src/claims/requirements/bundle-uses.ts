import { detectorsByFile, type Detector } from "../../gate/detect/detectors.js";
import { findKeyedValue, findPattern, type FoundText } from "../../gate/detect/find-use.js";
import { withoutSkippedLines } from "../../gate/detect/skip-lines.js";
import { InputError } from "../../io/input-error.js";
import { matchEach } from "../../io/read/time-limit.js";
import { loadParser } from "../../io/syntax/parse.js";
import { lineAt, type Source } from "../../io/syntax/source.js";
import { syntaxOf, type Node, type Syntax } from "../../io/syntax/tree.js";
import type { Manifest, Use } from "../../rule/requirements/model.js";

export interface BundleFile {
  /** Its path from the manifest's folder, which `detect.files` is matched against. */
  readonly inBundle: string;
  /** Returns undefined for a file that is gone. */
  read(): Source | undefined;
}

export type UseFinder = (files: readonly BundleFile[]) => Promise<Pick<Manifest, "uses" | "unreadable">>;

/** Manifests and sources are JSON by that name, and otherwise YAML, whatever their extension. */
export function dataSyntaxOf(file: string): Syntax {
  return syntaxOf(file) === "json" ? "json" : "yaml";
}

export async function parseData(source: Source): Promise<Node[]> {
  return (await loadParser(dataSyntaxOf(source.file)))(source);
}

/** Finds the first use of each floor in a bundle's files. */
export function useFinder(floors: Parameters<typeof detectorsByFile>[0]): UseFinder {
  const detectorsOf = detectorsByFile(floors);
  return async (files) => {
    const uses = new Map<string, Use>();
    const unreadable: Manifest["unreadable"][number][] = [];
    for (const file of files) {
      const asking = detectorsOf(file.inBundle);
      try {
        const source = asking.length > 0 ? file.read() : undefined;
        if (source === undefined) continue;
        for (const use of await usesIn(source, asking)) if (!uses.has(use.floor)) uses.set(use.floor, use);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        unreadable.push({ file: error.file ?? file.inBundle, line: error.line ?? 1, reason: error.reason });
      }
    }
    return { uses: [...uses.values()], unreadable };
  };
}

async function usesIn(source: Source, detectors: readonly Detector[]): Promise<Use[]> {
  const parsed = new Map<string | undefined, { kept: Source; roots: Node[] }>();
  const uses: Use[] = [];
  function add(floor: string, searched: Source, found: FoundText | undefined): void {
    if (found)
      uses.push({ floor, file: source.file, line: lineAt(searched, found.start ?? 0), text: found.text });
  }

  for (const { name, detect } of detectors) {
    if ("pattern" in detect) {
      matchEach([source], ({ text }) => add(name, source, findPattern(text, detect.pattern)));
      continue;
    }
    const { skipLines } = detect;
    const data = parsed.get(skipLines?.source) ?? (await parseWithout(source, skipLines));
    parsed.set(skipLines?.source, data);
    add(name, data.kept, findKeyedValue(data.roots, detect));
  }
  return uses;
}

async function parseWithout(
  source: Source,
  skipLines: RegExp | undefined,
): Promise<{ kept: Source; roots: Node[] }> {
  let kept = source;
  if (skipLines !== undefined)
    matchEach(
      [source],
      ({ file, text }) => (kept = { ...source, text: withoutSkippedLines(file, text, skipLines) }),
    );
  return { kept, roots: await parseData(kept) };
}
