import picomatch from "picomatch";
import { isAbsolute, posix } from "node:path";
import type { Globs } from "../config/values.js";
import { listWorkTree } from "../git/repository.js";
import { pathFrom, repositoryOf, type Folders, type Location } from "./location.js";

/** Every file that git does not ignore, by its path from the root, and whether git tracks it. */
export type Listing = ReadonlyMap<string, boolean>;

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
export function selectFiles(folders: Folders, listing: Listing, { globs, error }: Globs): string[] {
  const fromRoot = globs.map((glob) => globFromRoot(folders, glob));
  const paths = [...listing.keys()];
  for (const [index, glob] of fromRoot.entries()) {
    const written = JSON.stringify(globs[index]);
    if (/^\.\.(?:\/|$)/.test(glob)) throw error(`the glob ${written} leads outside the repository.`);
    if (!glob.startsWith("!") && !paths.some(globTest([glob]))) {
      throw error(`the glob ${written} matches no file. Files that git ignores do not count.`);
    }
  }
  const selected = paths.filter(globTest(fromRoot));
  if (selected.length === 0) throw error("these globs leave no file to check.");
  return selected.sort();
}

function globFromRoot(folders: Folders, glob: string): string {
  if (glob.startsWith("!")) return `!${globFromRoot(folders, glob.slice(1))}`;
  if (isAbsolute(glob)) return pathFrom(folders.root, glob);
  return posix.join(pathFrom(folders.root, folders.cwd).replace(/[!()*+?@[\]{|}]/g, "\\$&"), glob);
}
