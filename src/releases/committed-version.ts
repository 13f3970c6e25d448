import { findFile } from "../io/git/find-file.js";
import { readContents } from "../io/git/trees.js";
import { LIMITS } from "../io/limits.js";
import { repositoryOf, rootPath, type Location } from "../io/read/location.js";
import type { VersionFile } from "./project-releases.js";

/** The version file's version before any uncommitted bump. */
export async function committedVersion(
  location: Location,
  versionFile: VersionFile | undefined,
): Promise<string | undefined> {
  const repository = await repositoryOf(location);
  if (repository === undefined || versionFile === undefined) return versionFile?.version;
  const { head } = repository;
  const path = rootPath(location, versionFile.file);
  const [found] = head === undefined ? [] : await findFile(repository, [head], path);
  if (found === undefined) return undefined;
  let text = "";
  await readContents(repository, [
    [found, { maxBytes: LIMITS.parsedBytes, visit: (bytes) => (text = bytes.toString()) }],
  ]);
  return versionFile.versionIn(text);
}
