import { backportCovers, shareNumbers } from "../../versions/coverage.js";
import type { Project } from "../model.js";
import { WORK_TREE, type Release } from "../timeline.js";
import type { Pin, TableFloor } from "./model.js";
import { presenceOf } from "./pins.js";
import type { Track } from "./track.js";

export function isBackported({ backports }: TableFloor, version: string, { versions }: Project): boolean {
  return backports.some((backport) => backportCovers(backport, version, versions));
}

/** Whether a release went out from a newer line than this branch, or from the default branch since this one left it. */
export function isAhead(
  { version, commit = WORK_TREE, isReached }: Release,
  { versions, timeline }: Project,
): boolean {
  const { awaitingTag, trunk, isAncestor } = timeline.facts;
  if (awaitingTag !== undefined && versions.compare(version, awaitingTag) > 0) return true;
  if (isReached || !timeline.isAboveNewest(version)) return false;
  if (trunk !== undefined && isAncestor(trunk, WORK_TREE)) return false;
  const isOwnLine = timeline.newest !== undefined && shareNumbers(version, timeline.newest, 2, versions);
  return !isOwnLine || (trunk !== undefined && isAncestor(commit, trunk));
}

/** Whether a recorded backport is in a commit's history, so that its notes have already announced the feature. */
export function inheritsBackport({ backports }: TableFloor, commit: string, { timeline }: Project): boolean {
  return backports.some((backport) => {
    const shipped = timeline.release(backport)?.commit;
    return shipped !== undefined && shipped !== commit && timeline.facts.isAncestor(shipped, commit);
  });
}

/** Whether a release is known to have what a pin dates. */
export function isIn(pin: Pin, version: string, project: Project): boolean {
  const release = project.timeline.release(version);
  return release !== undefined && presenceOf(pin, project)?.(release) === "carries";
}

/** A higher release that is not known to have a deprecation or a removal. They have no backports, so it rules a version out. */
export function higherWithout(pin: Pin, version: string, project: Project): string | undefined {
  return project.timeline.stable.findLast(
    (release) =>
      !release.isUnconfirmed &&
      project.versions.compare(release.version, version) > 0 &&
      !isIn(pin, release.version, project),
  )?.version;
}

/** The first release on the line of `version` that has the floor, if that one is lower. */
export function firstOnLine(track: Track | undefined, version: string, project: Project): string | undefined {
  const lower = track === undefined ? [] : provenBackports(track, version, project);
  return lower.find((backport) => backportCovers(backport, version, project.versions));
}

/** The fewest backports that cover the releases below `since` which have the feature, and none that lacks it. */
export function provenBackports({ releases, states }: Track, since: string, project: Project): string[] {
  const { versions } = project;
  const { isAncestor } = project.timeline.facts;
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
