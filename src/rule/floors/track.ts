import { backportCovers } from "../../versions/coverage.js";
import { NEXT } from "../../versions/versioning.js";
import { WORK_TREE, type Project } from "../model.js";
import type { NearbyRelease } from "../problem.js";
import type { Release, Releases } from "../releases.js";
import type { TableFloor } from "./model.js";

export type State = NearbyRelease["state"];

/** A floor's way through the releases that count for it: the stable ones, and the prereleases around its pins. */
export interface Track {
  readonly releases: readonly Release[];
  /** One for each release. */
  readonly states: readonly State[];
  /** The place of the lowest release at or above the pin. */
  readonly pinAt: number;
  /** The place of the last untagged release that may lack the floor though a lower one has it, or -1. */
  readonly gapAt: number;
}

/** Returns undefined where git must stay silent: nothing was read, or the pin is older than the table. */
export function trackOf(floor: TableFloor, project: Project, known: Releases): Track | undefined {
  const sightings = project.sightings.get(floor.name);
  if (sightings === undefined || sightings.length === 0) return undefined;
  const releases = releasesThatCount(floor, project, known);
  const rank = known.rankFrom(floor.since);
  const above = releases.findIndex((release) => release.rank >= rank);
  const pinAt = above === -1 ? releases.length : above;
  const seen = releases.map(({ column }) => sightings[column]);

  const own = releases[pinAt]?.version === floor.since ? seen[pinAt] : undefined;
  const nextRead = seen.slice(pinAt).find((sighting) => sighting !== undefined);
  const hasTable = (sighting: (typeof seen)[number]): boolean =>
    sighting !== undefined && sighting !== "no-table";
  const isBeforeTable =
    own === undefined
      ? !known.isPending(floor.since) && nextRead !== undefined && !seen.slice(0, pinAt).some(hasTable)
      : own === "no-table";
  if (floor.evidence === undefined && isBeforeTable) return undefined;

  let carrier: string | undefined;
  const pinned = own === "carries" ? releases[pinAt]?.commit : undefined;
  const states = releases.map(({ version, commit = WORK_TREE }, at): State => {
    const sighting = seen[at];
    if (sighting === "carries") carrier = commit;
    if (sighting === undefined) return "untagged";
    if (sighting === "carries" || sighting === "unknown") return sighting;
    // A table that vanished has most likely gone where it was not followed.
    if (sighting === "no-table" && carrier !== undefined && project.isAncestor(carrier, commit))
      return "unknown";
    // What a newer line later did with its row or its files is not this branch's to judge.
    const isDroppedElsewhere =
      pinned !== undefined && project.timeline.elsewhere.has(version) && project.isAncestor(pinned, commit);
    return isDroppedElsewhere ? "unknown" : "lacks";
  });
  return { releases, states, pinAt, gapAt: lastGap(releases, states, project) };
}

/** An untagged release is trusted to have the floor only if a release that leads to it has: a side line's does not. */
function lastGap(
  releases: readonly Release[],
  states: readonly State[],
  { versions, isAncestor }: Project,
): number {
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
  { versions }: Project,
  known: Releases,
): readonly Release[] {
  const leadTo = [since, ...backports].flatMap((pin) =>
    pin === NEXT || versions.isStable(pin) ? [] : versions.stableOf(pin),
  );
  if (leadTo.length === 0) return known.stable;
  return known.all.filter(
    ({ version }) => versions.isStable(version) || leadTo.includes(versions.stableOf(version)),
  );
}
