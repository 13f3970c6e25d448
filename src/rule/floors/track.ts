import { backportCovers } from "../../versions/coverage.js";
import { firstPlace } from "../../collections/first-place.js";
import { NEXT } from "../../versions/versioning.js";
import type { Project } from "../model.js";
import { WORK_TREE, type Release } from "../timeline.js";
import type { NearbyRelease } from "../problem.js";
import type { Pin } from "./model.js";
import { isPending, presenceOf } from "./pins.js";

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
export function trackOf(floor: Pin, project: Project): Track | undefined {
  const { timeline, versions } = project;
  const presence = presenceOf(floor, project);
  if (presence === undefined || timeline.readable.length === 0) return undefined;
  const releases = releasesThatCount(floor, project);
  const pinAt = firstPlace(releases, ({ version }) => versions.compare(version, floor.since) >= 0);
  const own = releases[pinAt]?.version === floor.since ? releases[pinAt] : undefined;
  const isRead = ({ commit }: Release): boolean => commit !== undefined;
  const hasTable = (release: Release): boolean => floor.evidence !== undefined || project.hasTable(release);
  const isBeforeTable =
    own !== undefined && isRead(own)
      ? !hasTable(own)
      : !isPending(floor, timeline) &&
        releases.slice(pinAt).some(isRead) &&
        !releases.slice(0, pinAt).some((release) => isRead(release) && hasTable(release));
  if (floor.evidence === undefined && isBeforeTable) return undefined;
  if (floor.end === "deprecated" && own !== undefined && isOlderThanField(floor, own, project))
    return undefined;
  // Every release lacks a feature that none is known to have had.
  if (floor.end === "removed" && !releases.some((release) => presence(release) === "lacks")) return undefined;

  const { isAncestor } = timeline.facts;
  let carrier: string | undefined;
  const pinned = own !== undefined && presence(own) === "carries" ? own.commit : undefined;
  let isRemovedAhead = false;
  const states = releases.map((release, at): TrackState => {
    const { commit, isReached } = release;
    if (commit === undefined) return "untagged";
    const state = presence(release);
    if (state === "carries") carrier = commit;
    if (state !== "lacks") return state === "carries" ? state : "unknown";
    // A table that vanished has most likely gone where it was not followed.
    if (carrier !== undefined && !hasTable(release) && isAncestor(carrier, commit)) return "unknown";
    // What a newer line later did with its row or its files is not this branch's to judge.
    if (isReached) return "lacks";
    isRemovedAhead ||= !floor.end && at > pinAt && project.stageIn(floor.name, release) === "removed";
    return isRemovedAhead || (pinned !== undefined && isAncestor(pinned, commit)) ? "unknown" : "lacks";
  });
  return { releases, states, pinAt, gapAt: lastGap(releases, states, project) };
}

/** A deprecation has no evidence. So one from before the row rests on its keyword, and one from before the field on its notes. */
function isOlderThanField({ name, keywords }: Pin, own: Release, project: Project): boolean {
  const stage = project.stageIn(name, own);
  if (stage === "deprecated" || stage === "removed") return false;
  if (stage === "absent") return project.presence.get(name)?.(own) !== "lacks";
  const says = (words: readonly string[]): boolean =>
    words.length === 0 || project.timeline.mayMention(own.version, words);
  return own.notes !== undefined && says(["deprecate", "deprecation"]) && says(keywords);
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

function releasesThatCount(pin: Pin, project: Project): readonly Release[] {
  const { versions, timeline } = project;
  const leadTo = [pin.since, ...pin.backports].flatMap((version) =>
    version === NEXT || versions.isStable(version) ? [] : versions.stableOf(version),
  );
  const releases =
    leadTo.length === 0
      ? timeline.stable
      : timeline.all.filter(
          ({ version }) => versions.isStable(version) || leadTo.includes(versions.stableOf(version)),
        );
  return pin.end === undefined ? beforeRemoval(pin, releases, project) : releases;
}

/** The latest releases that lack a removed feature are its removal's to judge, whether or not that pin is right. */
function beforeRemoval(
  { name, since, removed }: Pin,
  releases: readonly Release[],
  { presence, versions }: Project,
): readonly Release[] {
  const seen = presence.get(name);
  if (removed === undefined || seen === undefined) return releases;
  const carrier = releases.findLastIndex((release) => seen(release) === "carries");
  const last =
    carrier === -1 ? firstPlace(releases, ({ version }) => versions.compare(version, since) >= 0) : carrier;
  const end = releases.findIndex(
    (release, at) =>
      at > last && (seen(release) === "lacks" || versions.compare(release.version, removed) >= 0),
  );
  return end === -1 ? releases : releases.slice(0, end);
}
