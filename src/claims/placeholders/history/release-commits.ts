import { changesTo } from "../../../io/git/file-changes.js";
import { rootPath } from "../../../io/read/location.js";
import { versionBumps } from "../../../releases/version-bumps.js";
import type { ReleaseCommit } from "../../../rule/model.js";
import type { ClaimQuery } from "../../claim-query.js";

/**
 * The releases that git can show, in ascending order. For one that is listed and has no tag, as when publishing
 * failed, the commit that bumped the version and wrote the changelog takes the tag's place.
 */
export async function releaseCommits({
  location,
  history,
  releases,
  cutting,
}: ClaimQuery): Promise<readonly ReleaseCommit[]> {
  const { versions, notes, tags, versionFile, changelog } = releases;
  const { repository, newest, commits = [] } = history ?? {};
  if (
    repository?.head === undefined ||
    newest === undefined ||
    versionFile === undefined ||
    changelog === undefined
  )
    return commits;
  const known = new Map(commits.map(({ version, commit }) => [version, commit]));
  const isMissing = (version: string): boolean =>
    notes.has(version) && !known.has(version) && version !== cutting;
  const missing = [...notes.keys()].filter(isMissing);
  if (missing.length === 0) return commits;

  const [path, notesPath] = [rootPath(location, versionFile.file), rootPath(location, changelog)];
  const [lowest = newest] = versions.ascending(missing);
  const earlier = [...tags].filter(([version]) => versions.compare(version, lowest) < 0);
  const range = [repository.head, ...earlier.map(([, { commit }]) => `^${commit}`)];
  const changes = await changesTo(repository, range, [path, notesPath]);
  const withNotes = new Set(
    changes.filter((change) => change.path === notesPath).map(({ commit }) => commit),
  );
  const bumps = changes.filter((change) => change.path === path && withNotes.has(change.commit));
  for await (const { version, commit } of versionBumps(repository, versionFile, bumps))
    if (isMissing(version)) known.set(version, commit);
  return versions.ascending(known.keys()).map((version) => ({ version, commit: known.get(version) ?? "" }));
}
