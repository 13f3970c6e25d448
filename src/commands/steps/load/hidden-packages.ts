import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { DEFAULT_TABLES } from "../../../claims/floors/read-table.js";
import { CONFIG_FILE } from "../../../io/config/read-config.js";
import { isSparse, listWorkTree } from "../../../io/git/work-tree.js";
import { pathFrom, repositoryOf, type Location } from "../../../io/read/location.js";
import { memberGlobs } from "../../../releases/workspace.js";

/** The packages of a workspace that may have claims, and that a sparse checkout keeps out of the work tree. */
export async function hiddenPackages(location: Location): Promise<string[]> {
  const { cwd, root } = location;
  const lists = await memberGlobs(location);
  const repository = lists.length > 0 ? await repositoryOf(location) : undefined;
  if (repository === undefined || !(await isSparse(repository))) return [];

  const { globTest } = await import("../../../io/read/listing.js");
  const listing = await listWorkTree(repository);
  const fromHere = (paths: Iterable<string>): string[] =>
    [...paths].map((path) => pathFrom(cwd, join(root, path)));
  const skipped = new Set(fromHere(listing.skipped ?? []));
  const files = fromHere(listing.keys());
  const markers = lists.flatMap((globs) => files.filter(globTest(globs)));
  // The root's settings can give a package claims, though it has no file of ours.
  const mayInherit = existsSync(join(cwd, CONFIG_FILE));
  const hidden = markers.flatMap((marker) => {
    const folder = posix.dirname(marker);
    const own = [CONFIG_FILE, ...DEFAULT_TABLES].map((file) => posix.join(folder, file));
    return own.some((file) => skipped.has(file)) || (mayInherit && skipped.has(marker)) ? folder : [];
  });
  return [...new Set(hidden)].sort();
}
