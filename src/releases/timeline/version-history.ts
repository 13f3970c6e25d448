import { changesTo } from "../../io/git/file-changes.js";
import type { Repository } from "../../io/git/repository.js";
import { rootPath, type Location } from "../../io/read/location.js";
import { WORK_TREE } from "../../rule/timeline.js";
import { committedText, committedVersion } from "../committed-version.js";
import type { ProjectReleases } from "../project-releases.js";
import { isSnapshot } from "../../versions/snapshot.js";
import { versionBumps } from "../version-bumps.js";
import type { GitRecord } from "./build-timeline.js";

export type VersionHistory = Pick<GitRecord, "stated" | "standIns">;

/**
 * What the version file has stated since the last release that is both tagged and listed. A commit that only created
 * the file states nothing.
 */
export async function readVersionHistory(
  location: Location,
  repository: Repository,
  { versions, versionFile, changelog, notes, tags }: ProjectReleases,
): Promise<VersionHistory> {
  const { head, shallow } = repository;
  const stated: string[] = [];
  const standIns = new Map<string, string>();
  if (versionFile === undefined || head === undefined || shallow) return { stated, standIns };
  const current = versionFile.isDevelopment ? undefined : versionFile.version;
  const awaitsTag = (version: string): boolean =>
    notes.has(version) && !tags.has(version) && !isSnapshot(version);
  const [lastListed, lastTagged] = [notes, tags].map((known) => versions.ascending(known.keys()).at(-1));
  // Every other version is then below the changelog's last, which lists or denies it.
  if (current !== undefined && tags.has(current) && current === lastListed) return { stated, standIns };

  const [path, notesPath] = [versionFile.file, changelog ?? versionFile.file].map((file) =>
    rootPath(location, file),
  );
  const settled = [...tags].filter(
    ([version]) => lastListed !== undefined && versions.compare(version, lastListed) <= 0,
  );
  const range = [head, ...settled.map(([, { commit }]) => `^${commit}`)];
  const changes = await changesTo(repository, range, [path ?? "", notesPath ?? ""]);
  const withNotes = new Set(
    changes.filter((change) => change.path === notesPath).map(({ commit }) => commit),
  );
  const edits = changes.filter((change) => change.path === path && change.before !== undefined);
  for await (const { version, commit } of versionBumps(repository, versionFile, edits)) {
    if (!tags.has(version)) stated.push(version);
    const isLate = lastTagged === undefined || versions.compare(version, lastTagged) > 0;
    const isReleaseCommit = version === current || (isLate && tags.size > 0 && withNotes.has(commit));
    if (awaitsTag(version) && isReleaseCommit && !standIns.has(version)) standIns.set(version, commit);
  }
  if (current !== undefined && awaitsTag(current)) {
    const isCommitted = (await committedVersion(location, versionFile)) === current;
    if (!isCommitted && (await committedText(location, head, versionFile.file)) !== undefined)
      standIns.set(current, WORK_TREE);
  }
  return { stated, standIns };
}
