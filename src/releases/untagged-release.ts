import type { Repository } from "../io/git/repository.js";
import type { Location } from "../io/read/location.js";
import type { ProjectReleases } from "./project-releases.js";
import { readVersionHistory } from "./timeline/version-history.js";

/** The release that the version file and the changelog both name, if it has no tag, and what takes the tag's place. */
export async function findUntaggedRelease(
  location: Location,
  repository: Repository,
  releases: ProjectReleases,
): Promise<{ readonly version: string; readonly commit: string } | undefined> {
  const { version = "" } = releases.versionFile ?? {};
  const commit = (await readVersionHistory(location, repository, releases)).standIns.get(version);
  return commit === undefined ? undefined : { version, commit };
}
