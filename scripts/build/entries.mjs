import { readFileSync } from "node:fs";
import { posix } from "node:path";

export const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** What an engine needs in production. */
const RUNTIME = [".", "./tool-aliases", "./tool-aliases/ai-sdk"];

/** The package's entry points. `stem` is the path under dist, with no extension. */
export const ENTRIES = Object.entries(manifest.exports)
  .filter(([, target]) => typeof target !== "string")
  .map(([subpath, target]) => ({
    subpath,
    stem: target.default.replace(/^\.\/dist\/|\.js$/g, ""),
    isRuntime: RUNTIME.includes(subpath),
  }));

const RELATIVE_IMPORT = /\b(?:from |import ?\(?|require\()"(\.[^"]+)\.js"/g;

/** The entries' files with that extension and all that they import, by their paths from `folder`. */
export function filesReachedFrom(entries, folder, extension) {
  const files = new Set(entries.map(({ stem }) => stem + extension));
  for (const file of files) {
    for (const [, stem] of readFileSync(posix.join(folder, file), "utf8").matchAll(RELATIVE_IMPORT))
      files.add(posix.join(posix.dirname(file), stem + extension));
  }
  return [...files];
}
