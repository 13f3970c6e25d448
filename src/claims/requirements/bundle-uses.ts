import { InputError } from "../../io/input-error.js";
import { globTest } from "../../io/read/listing.js";
import { matchEach } from "../../io/read/time-limit.js";
import { loadParser } from "../../io/syntax/parse.js";
import { lineAt, type Source } from "../../io/syntax/source.js";
import { syntaxOf, type Node, type Syntax } from "../../io/syntax/tree.js";
import type { FloorDetect } from "../../rule/floors/model.js";
import type { Manifest, Use } from "../../rule/requirements/model.js";
import { findKeyedValue, findPattern, type FoundText } from "./find-use.js";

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

/** Globs and archives may both start a path with `./`. */
export function withoutDot(glob: string): string {
  return glob.replace(/^(!?)(?:\.\/)+/, "$1");
}

/** Finds the first use of each floor in a bundle's files. */
export function useFinder(
  floors: readonly { readonly name: string; readonly detect?: FloorDetect | undefined }[],
): UseFinder {
  const detectors = floors.flatMap(({ name, detect }) =>
    detect ? [{ name, detect, covers: globTest(detect.files.map(withoutDot)) }] : [],
  );
  return async (files) => {
    const uses = new Map<string, Use>();
    const unreadable: Manifest["unreadable"][number][] = [];
    for (const file of files) {
      const asking = detectors.filter(({ covers }) => covers(file.inBundle));
      try {
        const source = asking.length > 0 ? file.read() : undefined;
        if (source === undefined) continue;
        const roots = asking.some(({ detect }) => "keys" in detect) ? await parseData(source) : [];
        for (const { name, detect } of asking) {
          const use = uses.has(name) ? undefined : findUse(source, roots, detect);
          if (use)
            uses.set(name, {
              floor: name,
              file: source.file,
              line: lineAt(source, use.start),
              text: use.text,
            });
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        unreadable.push({ file: error.file ?? file.inBundle, line: error.line ?? 1, reason: error.reason });
      }
    }
    return { uses: [...uses.values()], unreadable };
  };
}

function findUse(source: Source, roots: readonly Node[], detect: FloorDetect): FoundText | undefined {
  if ("keys" in detect) return findKeyedValue(roots, detect.keys, detect.values);
  let found: FoundText | undefined;
  matchEach([source], ({ text }) => (found = findPattern(text, detect.pattern)));
  return found;
}
