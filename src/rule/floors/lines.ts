import { backportCovers, shareNumbers } from "../../versions/coverage.js";
import { WORK_TREE, type Project } from "../model.js";
import type { Release, Releases } from "../releases.js";
import type { TableFloor } from "./model.js";
import type { Track } from "./track.js";

export function isBackported({ backports }: TableFloor, version: string, { versions }: Project): boolean {
  return backports.some((backport) => backportCovers(backport, version, versions));
}

/** Whether a lower release came before the pin's on the same line of development, rather than as a backport. */
export function precedes(
  earlier: Release,
  pin: Release,
  pinCommit: string,
  project: Project,
  releases: Releases,
): boolean {
  const { versions, isAncestor } = project;
  const { version, commit = WORK_TREE } = earlier;
  if (isAncestor(commit, pinCommit)) return true;
  // Projects that tag on release branches have no release in a later one's history.
  if (
    versions
      .numbers(version)
      .slice(2)
      .some((part) => Number(part) !== 0)
  )
    return false;
  if (shareNumbers(version, pin.version, 1, versions)) return true;
  const before = releases.stable.findLast(
    (release) => release.rank < earlier.rank && release.commit !== undefined,
  );
  return before?.commit === undefined || !isAncestor(before.commit, commit);
}

/** Whether a release went out from a newer line than this branch, or from the default branch since this one left it. */
export function isAhead(
  { version, commit = WORK_TREE }: Release,
  project: Project,
  releases: Releases,
): boolean {
  const { versions, timeline, trunk, isAncestor } = project;
  if (timeline.awaitingTag !== undefined && versions.compare(version, timeline.awaitingTag) > 0) return true;
  if (!timeline.elsewhere.has(version) || !releases.isAboveNewest(version)) return false;
  if (trunk !== undefined && isAncestor(trunk, WORK_TREE)) return false;
  const isOwnLine = releases.newest !== undefined && shareNumbers(version, releases.newest, 2, versions);
  return !isOwnLine || (trunk !== undefined && isAncestor(commit, trunk));
}

/** Whether a recorded backport is in a commit's history, so that its notes have already announced the feature. */
export function inheritsBackport({ backports }: TableFloor, commit: string, project: Project): boolean {
  return (
    backports.length > 0 &&
    project.commits.some(
      (release) =>
        backports.includes(release.version) &&
        release.commit !== commit &&
        project.isAncestor(release.commit, commit),
    )
  );
}

/** The first release on the line of `version` that has the floor, if that one is lower. */
export function firstOnLine(track: Track | undefined, version: string, project: Project): string | undefined {
  const lower = track === undefined ? [] : provenBackports(track, version, project);
  return lower.find((backport) => backportCovers(backport, version, project.versions));
}

/** The fewest backports that cover the releases below `since` which have the feature, and none that lacks it. */
export function provenBackports({ releases, states }: Track, since: string, project: Project): string[] {
  const { versions, isAncestor } = project;
  const backports: string[] = [];
  for (const [at, { version, commit = WORK_TREE }] of releases.entries()) {
    if (versions.compare(version, since) >= 0) break;
    if (states[at] !== "carries" || backports.some((backport) => backportCovers(backport, version, versions)))
      continue;
    // A later release that lacks it, on this line or built on this release, shows a removal and not a backport.
    const isWithdrawn = releases.some(
      (later, place) =>
        place > at &&
        states[place] === "lacks" &&
        (backportCovers(version, later.version, versions) || isAncestor(commit, later.commit ?? WORK_TREE)),
    );
    if (!isWithdrawn) backports.push(version);
  }
  return backports;
}
