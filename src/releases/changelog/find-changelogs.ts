import { readdirSync } from "node:fs";
import { LIMITS } from "../../io/limits.js";
import type { Source } from "../../io/syntax/source.js";
import type { Config } from "../../io/config/read-config.js";
import { readSourceIfThere } from "../../io/read/read-file.js";
import type { Folders } from "../../io/read/location.js";

/** The changelog, then its archives. None where the project keeps none, or has none yet. */
export async function readChangelogs(folders: Folders, { changelog }: Config): Promise<Source[]> {
  if (changelog === false) return [];
  const read = (file: string): Source | [] => readSourceIfThere(folders, file, LIMITS.textBytes) ?? [];
  if (changelog === undefined) {
    return readdirSync(folders.cwd)
      .filter((name) => name.toLowerCase() === "changelog.md")
      .flatMap(read);
  }
  const ignore = changelog.globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const sources = new Map<string, Source>();
  for (const glob of changelog.globs.filter((pattern) => !pattern.startsWith("!"))) {
    const matched = /[*?[{(]/.test(glob)
      ? await (
          await import("tinyglobby")
        ).glob(glob, { cwd: folders.cwd, ignore, dot: true, expandDirectories: false })
      : [glob];
    const found = matched.sort().flatMap(read);
    if (found.length === 0) {
      throw changelog.error(
        `the changelog ${JSON.stringify(glob)} matches no file. For a project that keeps none, write false.`,
      );
    }
    for (const source of found) sources.set(source.path, source);
  }
  if (sources.size === 0) throw changelog.error(`"changelog" only excludes files.`);
  return [...sources.values()];
}
