import { posix } from "node:path";
import { oncePer } from "../../collections/once-per.js";
import type { Repository } from "../../io/git/repository.js";
import { listWorkTree } from "../../io/git/work-tree.js";
import { isManifest } from "../version-files/manifests.js";

const NOT_A_PACKAGE = /(?:^|\/)(?:node_modules|vendor|tests?|fixtures|__\w+__|testdata)\/./;

/** The folders below the top that contain a package of their own, and so may have tags of their own. */
export const packageFolders = oncePer(async (repository: Repository): Promise<string[]> => {
  const files = await listWorkTree(repository);
  const folders = [...files.keys()].flatMap((file) => {
    const { dir, base } = posix.parse(file);
    return dir !== "" && (base === "CHANGELOG.md" || isManifest(base)) ? dir : [];
  });
  return [...new Set(folders)].filter((folder) => !NOT_A_PACKAGE.test(folder));
});
