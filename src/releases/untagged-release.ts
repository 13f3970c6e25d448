import { changesTo } from "../io/git/file-changes.js";
import { findFile } from "../io/git/find-file.js";
import type { Repository } from "../io/git/repository.js";
import { rootPath, type Location } from "../io/read/location.js";
import { WORK_TREE, type ReleaseCommit } from "../rule/model.js";
import { committedVersion } from "./committed-version.js";
import type { ProjectReleases } from "./project-releases.js";
import { versionBumps } from "./version-bumps.js";

/** Snapshot releases are throwaway builds, which ship no floor. */
export function isSnapshot(version: string): boolean {
  return /^v?0\.0\.0-/.test(version);
}

/**
 * The release that the version file and the changelog both name, if it has no tag. The commit that changed the file
 * to that version takes the tag's place. One that only created the file does not.
 */
export async function findUntaggedRelease(
  location: Location,
  repository: Repository,
  { versionFile, notes, tags }: ProjectReleases,
): Promise<ReleaseCommit | undefined> {
  const { head, shallow } = repository;
  if (versionFile === undefined || head === undefined || shallow) return undefined;
  const { version, file, isDevelopment } = versionFile;
  if (isDevelopment || isSnapshot(version) || tags.has(version) || !notes.has(version)) return undefined;

  const path = rootPath(location, file);
  if ((await committedVersion(location, versionFile)) !== version) {
    const isNew = (await findFile(repository, [head], path)).length === 0;
    return isNew ? undefined : { version, commit: WORK_TREE };
  }
  const released = [...tags.values()].map(({ commit }) => `^${commit}`);
  const changes = await changesTo(repository, [head, ...released], [path]);
  for await (const bump of versionBumps(repository, versionFile, changes))
    if (bump.version === version && bump.before !== undefined) return { version, commit: bump.commit };
  return undefined;
}
