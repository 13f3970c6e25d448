import { backportCovers } from "../../versions/coverage.js";
import { firstPlace } from "../../versions/first-place.js";
import { NEXT } from "../../versions/versioning.js";
import type { Project } from "../model.js";
import { WORK_TREE, type Release } from "../timeline.js";
import type { NearbyRelease } from "../problem.js";
import type { TableFloor } from "./model.js";

export type TrackState = NearbyRelease["state"];

/** A floor's way through the releases that count for it: the stable ones, and the prereleases around its pins. */
export interface Track {
  readonly releases: readonly Release[];
  /** One for each release. */
  readonly states: readonly TrackState[];
  /** The place of the lowest release at or above the pin. */
  readonly pinAt: number;
  /** The place of the last untagged release that may lack the floor though a lower one has it, or -1. */
  readonly gapAt: number;
}

/** Returns undefined where git must stay silent: nothing was read, or the pin is older than the table. */
export function trackOf(floor: TableFloor, project: Project): Track | undefined {
  const { timeline, versions } = project;
  const presence = project.presence.get(floor.name);
  if (presence === undefined || timeline.readable.length === 0) return undefined;
  const releases = releasesThatCount(floor, project);
  const pinAt = firstPlace(releases, ({ version }) => versions.compare(version, floor.since) >= 0);
  const own = releases[pinAt]?.version === floor.since ? releases[pinAt] : undefined;
  const isRead = ({ commit }: Release): boolean => commit !== undefined;
  const hasTable = (release: Release): boolean => floor.evidence !== undefined || project.hasTable(release);
  const isBeforeTable =
    own !== undefined && isRead(own)
      ? !hasTable(own)
      : !timeline.isPending(floor.since) &&
        releases.slice(pinAt).some(isRead) &&
        !releases.slice(0, pinAt).some((release) => isRead(release) && hasTable(release));
  if (floor.evidence === undefined && isBeforeTable) return undefined;

  const { isAncestor } = timeline.facts;
  let carrier: string | undefined;
  const pinned = own !== undefined && presence(own) === "carries" ? own.commit : undefined;
  const states = releases.map((release): TrackState => {
    const { commit, isReached } = release;
    if (commit === undefined) return "untagged";
    const state = presence(release);
    if (state === "carries") carrier = commit;
    if (state !== "lacks") return state === "carries" ? state : "unknown";
    // A table that vanished has most likely gone where it was not followed.
    if (carrier !== undefined && !hasTable(release) && isAncestor(carrier, commit)) return "unknown";
    // What a newer line later did with its row or its files is not this branch's to judge.
    return pinned !== undefined && !isReached && isAncestor(pinned, commit) ? "unknown" : "lacks";
  });
  return { releases, states, pinAt, gapAt: lastGap(releases, states, project) };
}

/** The releases before one that cannot be read, back to the last that lacks the floor. Any may have been its first. */
export function unreadBefore({ releases, states }: Track, version: string, { timeline }: Project): string[] {
  const at = releases.findIndex((release) => release.version === version);
  const later = releases[at] ?? { version, commit: WORK_TREE };
  const end = at === -1 ? releases.findLastIndex(({ isReached }) => isReached) + 1 : at;
  const start = states.findLastIndex((state, place) => place < end && state === "lacks") + 1;
  return releases
    .slice(start, end)
    .filter((release, place) => states[start + place] !== "carries" && timeline.facts.leadsTo(release, later))
    .map((release) => release.version);
}

/** An untagged release is trusted to have the floor only if a release that leads to it has: a side line's does not. */
function lastGap(
  releases: readonly Release[],
  states: readonly TrackState[],
  { versions, timeline }: Project,
): number {
  const { isAncestor } = timeline.facts;
  const from = states.indexOf("carries", states.lastIndexOf("lacks") + 1);
  if (from === -1) return -1;
  return releases.findLastIndex((untagged, at) => {
    if (at < from || states[at] !== "untagged") return false;
    const above =
      releases.find(({ commit }, place) => place > at && commit !== undefined)?.commit ?? WORK_TREE;
    return !releases
      .slice(from, at)
      .some(
        ({ version, commit }, place) =>
          states[from + place] === "carries" &&
          (backportCovers(version, untagged.version, versions) || isAncestor(commit ?? WORK_TREE, above)),
      );
  });
}

function releasesThatCount(
  { since, backports }: TableFloor,
  { versions, timeline }: Project,
): readonly Release[] {
  const leadTo = [since, ...backports].flatMap((pin) =>
    pin === NEXT || versions.isStable(pin) ? [] : versions.stableOf(pin),
  );
  if (leadTo.length === 0) return timeline.stable;
  return timeline.all.filter(
    ({ version }) => versions.isStable(version) || leadTo.includes(versions.stableOf(version)),
  );
}
