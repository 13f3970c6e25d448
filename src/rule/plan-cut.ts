import { applyRewrites, CLAIM_RULES, type Problem } from "./claim-rules.js";
import { cutProblem, stampFloors } from "./floors/cut-floors.js";
import { isIn } from "./floors/lines.js";
import { rewriteRows } from "./floors/rewrite-rows.js";
import { judge, refusal, type Plan, type Verdict } from "./judge.js";
import type { Project } from "./model.js";
import { withoutReverted } from "./reverts.js";
import { WORK_TREE, type Release, type Timeline } from "./timeline.js";

export interface Cut {
  readonly version: string;
  /** Visible text. Without it, the notes are the changelog's section. */
  readonly notes: string | undefined;
  /** The version file's version before the bump, which counts as the newest release on a first cut. */
  readonly previous: string | undefined;
  /** The release was committed earlier, so what was merged since then is not part of it. */
  readonly onlyUnstamped: boolean;
  /** Those of the commits that no release has yet, where they are known. They show what was reverted. */
  readonly subjects?: readonly string[] | undefined;
}

/**
 * Moves every pending pin to the version being cut, then asks the guard about the tree that results, as if it were
 * tagged. So whatever the cut lets through, the guard accepts.
 */
export function planCut(project: Project, cut: Cut): Plan {
  const { version, onlyUnstamped } = cut;
  const { timeline } = project;
  const committed = onlyUnstamped ? timeline.release(version)?.commit : undefined;
  const unreleased = { ...project, timeline: beforeRelease(timeline, cut) };
  const before = judge(unreleased);
  const stamps = stampFloors(
    before.pins,
    version,
    unreleased,
    (pin) => committed === undefined || isIn(pin, version, project),
  );
  const moves = {
    version,
    shipped: stamps.shipped,
    onlyUnstamped,
    timeline: committed === undefined ? unreleased.timeline : timeline,
    before: unreleased.timeline.with({ awaitingTag: undefined }),
  };
  const { edits, after } = applyRewrites(unreleased, [
    ...CLAIM_RULES.map((rule) => rule.cut(project, moves)),
    rewriteRows(project, stamps.rows),
  ]);

  const notes = cut.notes ?? timeline.release(version)?.notes?.();
  const released = afterRelease(unreleased.timeline, {
    version,
    commit: committed ?? WORK_TREE,
    notes: () => withoutReverted(notes ?? "", cut.subjects),
    isReached: true,
    isUnconfirmed: false,
  });
  const verdict = judge({ ...after, timeline: released });
  const facts = { version, notes, isSection: cut.notes === undefined, project, released, stamps };
  const problems = [
    ...before.pins.flatMap((pin, at) => cutProblem(pin, verdict.pins[at] ?? pin, facts) ?? []),
    ...inTermsOfToday(otherProblems(verdict), otherProblems(before), version),
  ];
  return problems.length > 0 ? refusal(before, problems) : { verdict, edits, refused: false };
}

/** Without the release being cut, which the changelog may list already. */
function beforeRelease(timeline: Timeline, { version, previous }: Cut): Timeline {
  const { untagged } = timeline.facts;
  return timeline.with({
    all: timeline.all.filter((release) => release.version !== version),
    untagged: untagged === version ? undefined : untagged,
    packageVersion: previous,
    awaitingTag: version,
  });
}

function afterRelease(timeline: Timeline, release: Release): Timeline {
  const { all, versions } = timeline;
  const place = all.findLastIndex(({ version }) => versions.compare(version, release.version) < 0) + 1;
  return timeline.with({ all: all.toSpliced(place, 0, release), awaitingTag: undefined });
}

function otherProblems({ pins, problems }: Verdict): Problem[] {
  return problems.slice(pins.filter(({ status }) => status === "broken").length);
}

/** A refused cut moves nothing, so a problem that is there already is reported against today's pins. */
function inTermsOfToday(
  afterwards: readonly Problem[],
  today: readonly Problem[],
  version: string,
): Problem[] {
  const key = ({ kind, file, line, floor }: Problem): string => [kind, file, line, floor].join("\0");
  const known = new Map(today.map((problem) => [key(problem), problem]));
  return afterwards.map(
    (problem) => known.get(key(problem)) ?? { ...problem, causedBy: { command: "cut", version } },
  );
}
