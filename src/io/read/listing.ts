import picomatch from "picomatch";
import { isAbsolute, posix } from "node:path";
import type { Globs } from "../config/values.js";
import { listWorkTree, type Listing } from "../git/work-tree.js";
import { pathFrom, repositoryOf, type Folders, type Location } from "./location.js";

export type { Listing };

export async function listFiles(location: Location): Promise<Listing> {
  const repository = await repositoryOf(location);
  return repository === undefined ? listFolder(location.root) : listWorkTree(repository);
}

export async function listFolder(cwd: string): Promise<Listing> {
  const { glob } = await import("tinyglobby");
  const files = await glob("**", {
    cwd,
    dot: true,
    followSymbolicLinks: false,
    ignore: ["**/node_modules", "**/.git"],
  });
  return new Map(files.map((file) => [file, true]));
}

export function globTest(globs: readonly string[]): (path: string) => boolean {
  const matcher = (patterns: string[]): ((path: string) => boolean) => picomatch(patterns, { dot: true });
  const includes = matcher(globs.filter((glob) => !glob.startsWith("!")));
  const excluded = globs
    .filter((glob) => glob.startsWith("!"))
    .map((glob) => glob.slice(1).replace(/\/$/, ""));
  // Excluding a folder excludes what is in it.
  const excludes = matcher(excluded.flatMap((glob) => [glob, `${glob}/**`]));
  return (path) => includes(path) && !excludes(path);
}

/** The files that the globs choose. A glob that matches nothing is an error, since it would check nothing. */
export function selectFiles(folders: Folders, listing: Listing, { globs, error, onMatch }: Globs): string[] {
  const fromRoot = globs.map((glob) => globFromRoot(folders, glob));
  const paths = [...listing.keys()];
  const selected = paths.filter(globTest(fromRoot));
  for (const [index, glob] of fromRoot.entries()) {
    if (glob.startsWith("!")) continue;
    const written = globs[index] ?? glob;
    if (/^\.\.(?:\/|$)/.test(glob))
      throw error(`the glob ${JSON.stringify(written)} leads outside the repository.`);
    if (onMatch !== undefined) onMatch(written, selected.some(globTest([glob])));
    else if (!paths.some(globTest([glob])))
      throw error(
        `the glob ${JSON.stringify(written)} matches no file. Files that git ignores do not count.`,
      );
  }
  if (selected.length === 0 && onMatch === undefined) throw error("these globs leave no file to check.");
  return selected.sort();
}

export function globFromRoot(folders: Folders, glob: string): string {
  if (glob.startsWith("!")) return `!${globFromRoot(folders, glob.slice(1))}`;
  if (isAbsolute(glob)) return pathFrom(folders.root, glob);
  return posix.join(pathFrom(folders.root, folders.cwd).replace(/[!()*+?@[\]{|}]/g, "\\$&"), glob);
}
