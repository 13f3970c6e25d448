import type { Repository } from "../../io/git/repository.js";
import { listWorkTree } from "../../io/git/work-tree.js";

const PACKAGE_FILE =
  /^(.+)\/(?:package\.json|Cargo\.toml|go\.mod|pyproject\.toml|setup\.py|pom\.xml|mix\.exs|composer\.json|Chart\.yaml|[^/]+\.gemspec|CHANGELOG\.md)$/;
const NOT_A_PACKAGE = /(?:^|\/)(?:node_modules|vendor|tests?|fixtures|__\w+__|testdata)\/./;

const listings = new WeakMap<Repository, Promise<string[]>>();

/** The folders below the top that contain a package of their own, and so may have tags of their own. */
export function packageFolders(repository: Repository): Promise<string[]> {
  let listing = listings.get(repository);
  listing ??= listWorkTree(repository).then((files) => {
    const folders = [...files.keys()].flatMap((file) => PACKAGE_FILE.exec(file)?.[1] ?? []);
    return [...new Set(folders)].filter((folder) => !NOT_A_PACKAGE.test(folder));
  });
  listings.set(repository, listing);
  return listing;
}
