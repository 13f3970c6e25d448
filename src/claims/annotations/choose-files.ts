import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../io/config/read-config.js";
import { filesUnder, selectFiles, type Listing } from "../../io/read/listing.js";
import { isAtOrUnder, pathFrom, type Folders } from "../../io/read/location.js";
import { workspaceMembers } from "../../releases/workspace.js";
import type { Dialect } from "./dialect.js";
import { isSetAside } from "./skipped-files.js";

export interface ChosenFiles {
  /** From the root. */
  readonly paths: ReadonlySet<string>;
  /** Tests, vendored code and changelogs. */
  readonly setAside: readonly string[];
  /** Those that would be chosen, but for a sparse checkout. */
  readonly hidden: readonly string[];
}

/**
 * The tracked files whose annotations are the project's. A workspace's packages have their own. `named` are paths from
 * the root that a person asked for, which count even if they are in a test folder or outside the config's globs.
 */
export async function chooseFiles(
  folders: Folders,
  { annotations }: Config,
  listing: Listing,
  { styledFiles }: Pick<Dialect, "styledFiles">,
  named: readonly string[] = [],
): Promise<ChosenFiles> {
  const top = pathFrom(folders.root, folders.cwd);
  const prefix = top === "" ? "" : `${top}/`;
  const members = new Set((await workspaceMembers(folders)).map((dir) => prefix + dir));
  const isInMember = (path: string): boolean => {
    for (let end = path.indexOf("/", prefix.length); end !== -1; end = path.indexOf("/", end + 1))
      if (members.has(path.slice(0, end))) return true;
    return false;
  };
  const globbed = annotations?.files && new Set(selectFiles(folders, listing, annotations.files));
  const paths = new Set<string>();
  const setAside: string[] = [];
  for (const path of new Set([...filesUnder(listing, top), ...(globbed ?? []), ...styledFiles])) {
    const isOwn = path.startsWith(prefix) && !isInMember(path);
    if (!listing.get(path) || !(isOwn || globbed?.has(path) || styledFiles.has(path))) continue;
    const asked = named.find((other) => isAtOrUnder(path, other) && other.length > top.length);
    if (styledFiles.has(path) || asked === path) paths.add(path);
    else if (asked !== undefined || globbed === undefined || globbed.has(path)) {
      const isInNamedTests = asked !== undefined && isSetAside(`${asked.slice(top.length)}/`);
      if (!isInNamedTests && isSetAside(path.slice(asked?.length ?? (isOwn ? top.length : 0))))
        setAside.push(path);
      else paths.add(path);
    }
  }
  const hidden = [...(listing.skipped ?? [])].filter(
    (path) => !existsSync(join(folders.root, path)) && paths.delete(path),
  );
  return { paths, setAside, hidden };
}
