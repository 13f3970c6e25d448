import { backportCovers, covers, shareNumbers } from "../../versions/coverage.js";
import { NEXT } from "../../versions/versioning.js";
import type { Problem } from "../claim-rules.js";
import type { Project } from "../model.js";
import { WORK_TREE, type Timeline } from "../timeline.js";
import { placeOf } from "../problem.js";
import { withSince } from "./git-problems.js";
import type { PinVerdict } from "./judge-pin.js";
import { firstOnLine, inheritsBackport, isBackported, isIn } from "./lines.js";
import type { TableFloor } from "./model.js";
import { trackOf, unreadBefore } from "./track.js";

function isInWorkTree({ name, held, evidence }: TableFloor, { evidenced }: Project): boolean {
  return evidence === undefined ? !held : evidenced.has(name);
}

/** The row as a cut leaves it. Returns undefined where the release is not the first on its line to ship the floor. */
export function afterCut(
  { floor, status }: PinVerdict,
  version: string,
  project: Project,
): TableFloor | undefined {
  const { versions } = project;
  if (status === "held" || status === "broken" || isBackported(floor, version, project)) return undefined;
  const isOldLine = project.timeline.isBelowStable(version);
  const isPending = project.timeline.isPending(floor.since) || project.stampedEarlier.has(floor.name);
  if (isPending && !isOldLine) return { ...floor, ...withSince(floor, version, project) };
  if (!isPending && (covers(floor, version, versions) || !isInWorkTree(floor, project))) return undefined;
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
    isPending && versions.compare(floor.since, project.timeline.stable.at(-1)?.version ?? version) <= 0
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
}

/** What stops the cut for one floor, given the guard's verdicts before and after it. */
export function cutProblem(
  before: PinVerdict,
  after: PinVerdict,
  ships: boolean,
  cut: FloorCut,
): Problem | undefined {
  if (before.status === "broken") return before.problem;
  const { version, project } = cut;
  const { timeline: listed } = project;
  const { changelog } = listed.facts;
  const { floor: row } = before;
  const afterwards = after.status === "broken" ? after.problem : undefined;
  const base = { row, floor: row.name, ...placeOf(row.at), version, changelog };

  if (row.evidence !== undefined && !row.held && covers(after.floor, version, project.versions)) {
    const path = project.untrackedEvidence.get(row.name);
    if (!project.evidenced.has(row.name)) return { ...base, kind: "evidence-gone" };
    if (path !== undefined) return { ...base, kind: "evidence-untracked", path };
  }
  // A backport that an earlier release shipped is only being recorded.
  if (!ships || ![after.floor.since, ...after.floor.backports].includes(version)) return afterwards;

  const later = listed.stable.findLast(
    (release) =>
      release.version !== version &&
      backportCovers(version, release.version, project.versions) &&
      !isIn(row, release.version, project),
  );
  if (later !== undefined) return { ...base, kind: "below-newest", later: later.version };
  const track = trackOf(row, project);
  const unread = (track ? unreadBefore(track, version, project) : []).filter(
    (other) => listed.release(other)?.isUnconfirmed && project.versions.compare(other, version) < 0,
  );
  if (unread.length > 0 && row.since !== version) return { ...base, kind: "may-have-shipped", unread };
  const needsKeyword = row.keywords.length > 0 && !inheritsBackport(row, WORK_TREE, project);
  if (needsKeyword && !cut.released.mayMention(version, row.keywords))
    return {
      ...base,
      kind: cut.notes === undefined ? "no-notes" : "notes-lack-keyword",
      isSection: cut.isSection,
    };
  if (afterwards !== undefined) return { ...base, kind: "shipped-before-cut", expected: afterwards.expected };
  if (cut.notes === undefined && changelog !== undefined) return { ...base, kind: "release-not-listed" };
  // Whatever notes the cut was handed, the guard will read the changelog's.
  const sectionLacks =
    needsKeyword && project.timeline.has(version) && !listed.mayMention(version, row.keywords);
  return sectionLacks ? { ...base, kind: "section-lacks-keyword" } : undefined;
}
