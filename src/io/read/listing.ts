import { isAbsolute, posix } from "node:path";
import { oncePer } from "../../collections/once-per.js";
import { globTest } from "../../gate/detect/detectors.js";
import { firstPlace } from "../../collections/first-place.js";
import type { Globs } from "../config/values.js";
import { listWorkTree, type Listing } from "../git/work-tree.js";
import { pathFrom, repositoryOf, type Folders, type Location } from "./location.js";

export { globTest, type Listing };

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

const sortedPaths = oncePer((listing: Listing) => [...listing.keys()].sort());

/** The files in a folder, at any depth. Each package of a workspace asks, so none looks at the whole listing. */
export function filesUnder(listing: Listing, folder: string): readonly string[] {
  const paths = sortedPaths(listing);
  const placeOf = (path: string): number => firstPlace(paths, (other) => other >= path);
  // "0" is the character after "/".
  return folder === "" ? paths : paths.slice(placeOf(`${folder}/`), placeOf(`${folder}0`));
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
