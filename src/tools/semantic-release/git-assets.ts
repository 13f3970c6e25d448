import picomatch from "picomatch";

export const OWN_PLUGIN = "release-floors/semantic-release";
export const GIT_PLUGIN = "@semantic-release/git";
export const DEFAULT_ASSETS: readonly string[] = [
  "CHANGELOG.md",
  "package.json",
  "package-lock.json",
  "npm-shrinkwrap.json",
];

/** Whether the `assets` option of @semantic-release/git takes a file into the release commit. */
export function commitsFile(assets: unknown, file: string): boolean {
  const groups: unknown[] = [assets ?? DEFAULT_ASSETS].flat();
  return groups.some((group) => {
    const written: unknown =
      typeof group === "object" && group !== null && "path" in group ? group.path : group;
    const globs = [written].flat().filter((glob) => typeof glob === "string");
    // That plugin passes over an exclusion that stands alone.
    if (globs.length === 1 && globs[0]?.startsWith("!")) return false;
    const matches = (glob: string): boolean => {
      const bare = glob.replace(/^!/, "").replace(/\/$/, "");
      return bare !== "" && picomatch([bare, `${bare}/**`], { dot: true })(file);
    };
    const last = globs.findLast(matches);
    return last !== undefined && !last.startsWith("!");
  });
}
