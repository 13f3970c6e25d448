import { backportCovers } from "../../versions/coverage.js";
import { NEXT } from "../../versions/versioning.js";
import type { Project } from "../model.js";
import { WORK_TREE } from "../timeline.js";
import { placeOf } from "../problem.js";
import { gitProblem, withSince } from "./git-problems.js";
import { higherWithout, inheritsBackport, isBackported, isIn, provenBackports } from "./lines.js";
import type { Pin } from "./model.js";
import { isPending, keyOf } from "./pins.js";
import type { FloorProblem } from "./problems.js";
import { prove, type Fault } from "./proof.js";
import { trackOf, type Track } from "./track.js";

export type FloorStatus = "pending" | "held" | "released" | "broken";

export interface PinVerdict {
  readonly floor: Pin;
  readonly status: FloorStatus;
  readonly proven: boolean;
  /** A notice, unless the status is `broken`. */
  readonly problem?: FloorProblem | undefined;
}

/** A pin gets one problem at most, and git's comes first, because it knows the right number. */
export function judgePin(floor: Pin, project: Project): PinVerdict {
  if (floor.held) return { floor, status: "held", proven: false };
  // Until its release is tagged, a stamp is as pending as the pin that it replaced.
  const isStamped = project.stampedEarlier.has(keyOf(floor));
  const row = isStamped ? { ...floor, since: NEXT } : floor;
  const track = trackOf(row, project);
  const { fault, proven = false } = track ? prove(row, track, project) : {};
  const problem =
    unstamped(floor, row.since, fault, project) ??
    (fault && track
      ? gitProblem(floor, fault, track, project)
      : (listingProblem(row, proven, project) ?? unrecordedBackport(floor, track, project)));
  if (problem !== undefined && !problem.isNotice) return { floor, status: "broken", proven, problem };
  return { floor, status: project.timeline.has(row.since) ? "released" : "pending", proven, problem };
}

/** The floor was still pending in a release that has no tag yet, and in none before it. */
function unstamped(
  row: Pin,
  since: string,
  fault: Fault | undefined,
  project: Project,
): FloorProblem | undefined {
  const { untagged } = project.timeline.facts;
  if (untagged === undefined || project.timeline.has(since) || isBackported(row, untagged, project))
    return undefined;
  if (fault !== undefined && fault.kind !== "ahead" && (fault.kind !== "first" || fault.first !== untagged))
    return undefined;
  if (!isIn(row, untagged, project) || (row.end && higherWithout(row, untagged, project))) return undefined;
  const isBackport = !row.end && project.timeline.isBelowStable(untagged);
  const target = isBackport
    ? { since: row.since, backports: project.versions.ascending([...row.backports, untagged]) }
    : withSince(row, untagged, project);
  const lacksKeyword =
    row.keywords.length > 0 &&
    !project.timeline.mayMention(untagged, row.keywords) &&
    !inheritsBackport(row, WORK_TREE, project);
  return {
    kind: "unstamped",
    lacksKeyword,
    row,
    floor: row.name,
    ...placeOf(row.at),
    expected: untagged,
    target,
  };
}

/** This branch's own line has shipped a floor that is still pending, in a release that did not run the cut. */
function unrecordedBackport(row: Pin, track: Track | undefined, project: Project): FloorProblem | undefined {
  const { newest } = project.timeline;
  if (track === undefined || newest === undefined || !isPending(row, project.timeline)) return undefined;
  if (isBackported(row, newest, project) || project.timeline.all.at(-1)?.version === newest) return undefined;
  const expected = provenBackports(track, row.since, project).find((backport) =>
    backportCovers(backport, newest, project.versions),
  );
  if (expected === undefined) return undefined;
  const base = { row, floor: row.name, ...placeOf(row.at), isNotice: true };
  if (row.end === undefined) return { ...base, kind: "backport-unrecorded", expected };
  const higher = row.end === "deprecated" ? higherWithout(row, expected, project) : undefined;
  return higher === undefined
    ? undefined
    : { ...base, kind: "deprecated-on-older-line", first: expected, higher };
}

/** What the list of releases and their notes show, with or without git. */
function listingProblem(row: Pin, proven: boolean, project: Project): FloorProblem | undefined {
  const { since, keywords } = row;
  const { changelog, inDoubt } = project.timeline.facts;
  const base = (): Pick<FloorProblem, "row" | "floor" | "file" | "line"> => ({
    row,
    floor: row.name,
    ...placeOf(row.at),
  });
  if (project.timeline.has(since)) {
    if (keywords.length === 0 || project.timeline.mayMention(since, keywords)) return undefined;
    if (inheritsBackport(row, project.timeline.release(since)?.commit ?? WORK_TREE, project))
      return undefined;
    const isRight = proven || isIn(row, since, project);
    return {
      ...base(),
      kind: "keyword-missing",
      proven: isRight,
      candidates: isRight ? [] : project.timeline.mentioning(keywords),
    };
  }
  if (isPending(row, project.timeline) || inDoubt) return undefined;
  if (!project.timeline.isAboveNewest(since)) {
    const hasReleases = project.timeline.all.length > 0;
    return {
      ...base(),
      kind: "never-released",
      changelog,
      hasReleases,
      candidates: project.timeline.mentioning(keywords),
    };
  }
  // A clone of an old line alone cannot see the main line's releases.
  if (project.timeline.newest !== undefined && isBackported(row, project.timeline.newest, project))
    return undefined;
  const expected = row.backports.length > 0 ? NEXT : project.timeline.nextMinor;
  return {
    ...base(),
    kind: "not-next-minor",
    expected,
    target: withSince(row, expected, project),
    newest: project.timeline.newest,
  };
}
