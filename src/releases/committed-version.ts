import { textAt } from "../io/git/blobs.js";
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
  const text = await committedText(location, repository.head, versionFile.file);
  return text === undefined ? undefined : versionFile.versionIn(text);
}

/** `file` is from the project's folder. Returns undefined where the commit lacks it. */
export async function committedText(
  location: Location,
  commit: string | undefined,
  file: string,
): Promise<string | undefined> {
  const repository = await repositoryOf(location);
  if (repository === undefined || commit === undefined) return undefined;
  return textAt(repository, commit, rootPath(location, file), LIMITS.textBytes);
}
