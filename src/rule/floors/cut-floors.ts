import { backportCovers, covers, shareNumbers } from "../../versions/coverage.js";
import { NEXT } from "../../versions/versioning.js";
import type { Problem } from "../claim-rules.js";
import { carriesKeyword } from "../keyword.js";
import type { Project } from "../model.js";
import { WORK_TREE, type Timeline } from "../timeline.js";
import { placeOf } from "../problem.js";
import { withSince } from "./git-problems.js";
import type { FloorVerdict } from "./judge-floor.js";
import type { PinVerdict } from "./judge-pin.js";
import { firstOnLine, higherWithout, inheritsBackport, isBackported, isIn } from "./lines.js";
import type { Pin, TableFloor } from "./model.js";
import { isPending, isRemovedHere, keyOf, withPins } from "./pins.js";
import { trackOf, unreadBefore } from "./track.js";

export interface Stamps {
  /** The rows that the release ships any pin of, as they will be afterwards. */
  readonly rows: ReadonlyMap<string, TableFloor>;
  /** Of those, the ones whose feature it ships. */
  readonly shipped: ReadonlyMap<string, TableFloor>;
  /** Each such pin, by `keyOf`. */
  readonly pins: ReadonlySet<string>;
}

/** What a cut writes into the table. `isPart` tells whether the release has what a pin dates. */
export function stampFloors(
  verdicts: readonly FloorVerdict[],
  version: string,
  project: Project,
  isPart: (pin: Pin) => boolean,
): Stamps {
  const [rows, shipped, pins] = [
    new Map<string, TableFloor>(),
    new Map<string, TableFloor>(),
    new Set<string>(),
  ];
  for (const { floor, parts } of verdicts) {
    const moved = parts.flatMap((part) => (isPart(part.floor) && afterCut(part, version, project)) || []);
    if (moved.length === 0) continue;
    const row = withPins(floor, moved);
    rows.set(floor.name, row);
    if (moved.some(({ end }) => end === undefined)) shipped.set(floor.name, row);
    for (const pin of moved) pins.add(keyOf(pin));
  }
  return { rows, shipped, pins };
}

function isInWorkTree(floor: TableFloor, { evidenced, timeline }: Project): boolean {
  return floor.evidence === undefined
    ? !floor.held && !isRemovedHere(floor, timeline)
    : evidenced.has(floor.name);
}

/** The pin as a cut leaves it. Returns undefined where the release is not the first on its line to ship what it dates. */
function afterCut({ floor, status }: PinVerdict, version: string, project: Project): Pin | undefined {
  const { versions } = project;
  if (status === "held" || status === "broken" || isBackported(floor, version, project)) return undefined;
  const isOldLine = project.timeline.isBelowStable(version);
  const isOpen = isPending(floor, project.timeline) || project.stampedEarlier.has(keyOf(floor));
  if (floor.end !== undefined) {
    // An older line may warn of a deprecation that a higher release lacks, but its version would not be a true pin.
    const waits = floor.end === "deprecated" && higherWithout(floor, version, project) !== undefined;
    return isOpen && !waits ? { ...floor, since: version } : undefined;
  }
  if (isOpen && !isOldLine) return { ...floor, ...withSince(floor, version, project) };
  if (!isOpen && (covers(floor, version, versions) || !isInWorkTree(floor, project))) return undefined;
  // An earlier cut on this line, at a version that never went out, is replaced.
  const isAbandoned = (backport: string): boolean =>
    !project.timeline.has(backport) &&
    project.timeline.isAboveNewest(backport) &&
    shareNumbers(backport, version, 2, versions);
  const backports = versions.ascending([
    ...floor.backports.filter((backport) => !isAbandoned(backport)),
    firstOnLine(trackOf(floor, project), version, project) ?? version,
  ]);
  const since =
    isOpen && versions.compare(floor.since, project.timeline.stable.at(-1)?.version ?? version) <= 0
      ? NEXT
      : floor.since;
  return { ...floor, since, backports };
}

export interface FloorCut {
  readonly version: string;
  /** The release's visible notes, whether handed over or from the changelog. */
  readonly notes: string | undefined;
  /** The notes are the changelog's section. */
  readonly isSection: boolean;
  /** The project as it is. */
  readonly project: Project;
  /** The releases as they will be. */
  readonly released: Timeline;
  readonly stamps: Stamps;
}

/** What stops the cut for one floor, given the guard's verdicts before and after it. */
export function cutProblem(before: FloorVerdict, after: FloorVerdict, cut: FloorCut): Problem | undefined {
  if (before.status === "broken") return before.problem;
  // The end comes first: a removal that is refused also makes the feature look as if it had a gap.
  for (const [at, part] of [...before.parts.entries()].reverse()) {
    const problem = pinProblem(part.floor, after.parts[at] ?? part, cut);
    if (problem !== undefined) return problem;
  }
  return after.status === "broken" ? after.problem : undefined;
}

function pinProblem(row: Pin, after: PinVerdict, cut: FloorCut): Problem | undefined {
  const { version, project } = cut;
  const ships = cut.stamps.pins.has(keyOf(row));
  const { timeline: listed } = project;
  const { changelog } = listed.facts;
  const afterwards = after.status === "broken" ? after.problem : undefined;
  const base = { row, floor: row.name, ...placeOf(row.at), version, changelog };

  if (row.evidence !== undefined && !row.held && covers(after.floor, version, project.versions)) {
    const path = project.untrackedEvidence.get(row.name);
    const isShown = project.evidenced.has(row.name);
    if (row.end === "removed" && isShown) return { ...base, kind: "evidence-stays", isNew: ships };
    if (row.end === undefined && !isRemovedHere(row, listed)) {
      if (!isShown) return { ...base, kind: "evidence-gone", isNew: ships };
      if (path !== undefined) return { ...base, kind: "evidence-untracked", path };
    }
  }
  // A backport that an earlier release shipped is only being recorded.
  if (!ships || ![after.floor.since, ...after.floor.backports].includes(version)) return afterwards;

  const later = row.end
    ? higherWithout(row, version, project)
    : listed.stable.findLast(
        (release) =>
          release.version !== version &&
          backportCovers(version, release.version, project.versions) &&
          !isIn(row, release.version, project),
      )?.version;
  if (later !== undefined) return { ...base, kind: "below-newest", later };
  const track = trackOf(row, project);
  const unread = (track ? unreadBefore(track, version, project) : []).filter(
    (other) => listed.release(other)?.isUnconfirmed && project.versions.compare(other, version) < 0,
  );
  if (unread.length > 0 && row.since !== version) return { ...base, kind: "may-have-shipped", unread };
  const needsKeyword = row.keywords.length > 0 && !inheritsBackport(row, WORK_TREE, project);
  if (needsKeyword && !cut.released.mayMention(version, row.keywords)) {
    if (cut.notes === undefined) return { ...base, kind: "no-notes" };
    if (carriesKeyword(cut.notes, row.keywords)) return { ...base, kind: "notes-revert-keyword" };
    return { ...base, kind: "notes-lack-keyword", isSection: cut.isSection };
  }
  if (afterwards !== undefined) return { ...base, kind: "shipped-before-cut", expected: afterwards.expected };
  if (cut.notes === undefined && changelog !== undefined) return { ...base, kind: "release-not-listed" };
  // Whatever notes the cut was handed, the guard will read the changelog's.
  const sectionLacks =
    needsKeyword && project.timeline.has(version) && !listed.mayMention(version, row.keywords);
  return sectionLacks ? { ...base, kind: "section-lacks-keyword" } : undefined;
}
