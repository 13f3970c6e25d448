import { listWorkTree, type Listing } from "../git/work-tree.js";
import { repositoryOf, type Location } from "./location.js";

/** What git knows of some files and folders of the work tree. Returns undefined outside a repository. */
export async function listPaths(location: Location, paths: readonly string[]): Promise<Listing | undefined> {
  const repository = await repositoryOf(location);
  return repository && listWorkTree(repository, paths);
}
