import picomatch from "picomatch";
import { listAt, stringsAt, valueAt } from "../shared/config-data.js";

export const DEFAULT_ASSETS: readonly string[] = [
  "CHANGELOG.md",
  "package.json",
  "package-lock.json",
  "npm-shrinkwrap.json",
];

/** Whether the `assets` option of @semantic-release/git takes a file into the release commit. */
export function commitsFile(assets: unknown, file: string): boolean {
  // That plugin lists changed files from the folder that it runs in, so it never sees one above.
  if (file.startsWith("../")) return false;
  return listAt(assets ?? DEFAULT_ASSETS).some((group) => {
    const globs = stringsAt(valueAt(group, "path") ?? group);
    // It skips an exclusion that stands alone.
    if (globs.length === 1 && globs[0]?.startsWith("!")) return false;
    const last = globs.findLast((glob) => matches(glob.replace(/^!/, ""), file));
    return last !== undefined && !last.startsWith("!");
  });
}

/** Only a literal folder is expanded to its content: `src/*` does not reach `src/a/b`. */
function matches(glob: string, file: string): boolean {
  const bare = glob.replace(/^\.\/|\/$/g, "");
  if (bare === "" || bare === ".") return glob.startsWith(".");
  return file.startsWith(`${bare}/`) || picomatch(bare, { dot: true })(file);
}
