import { applyRewrites, CLAIM_RULES, type Problem } from "./claim-rules.js";
import type { ReleaseTree } from "./floors/model.js";
import { rewriteRows } from "./floors/rewrite-rows.js";
import { judge, refusal, type Plan, type Verdict } from "./judge.js";
import { WORK_TREE, type Project } from "./model.js";
import { placeOf } from "./problem.js";
import { releasesOf } from "./releases.js";

export interface Cut {
  readonly version: string;
  /** Visible text. Without it, the notes are the changelog's section. */
  readonly notes: string | undefined;
  /** The version file's version before the bump, which counts as the newest release on a first cut. */
  readonly previous: string | undefined;
}

/**
 * Moves every pending pin to the version being cut, then asks the guard about the tree that results, as if it were
 * tagged. So whatever the cut lets through, the guard accepts.
 */
export function planCut(project: Project, cut: Cut): Plan {
  const { version } = cut;
  const earlier = new Map(project.timeline.releases);
  earlier.delete(version);
  const timeline = {
    ...project.timeline,
    releases: earlier,
    packageVersion: cut.previous,
    awaitingTag: version,
  };
  const before = judge({ ...project, timeline });

  const shipped = new Map(
    before.pins
      .filter(({ status }) => status === "pending")
      .map(({ floor }) => [floor.name, { ...floor, since: version }]),
  );
  const releases = releasesOf({ ...project, timeline });
  const { edits, after } = applyRewrites(project, [
    ...CLAIM_RULES.map((rule) => rule.cut(project, { version, shipped, onlyUnstamped: false }, releases)),
    rewriteRows(project.floors, shipped),
  ]);
  const notes = cut.notes ?? project.timeline.releases.get(version)?.();
  const released = judge({
    ...after,
    timeline: {
      ...timeline,
      releases: new Map(earlier).set(version, () => notes ?? ""),
      awaitingTag: undefined,
    },
    trees: [...project.trees, workTreeAsRelease(project, version)].sort((a, b) =>
      project.versions.compare(a.version, b.version),
    ),
  });

  const problems = [
    ...pinProblems(project, cut, before, released),
    ...inTermsOfToday(otherProblems(released), otherProblems(before), version),
  ];
  return problems.length > 0 ? refusal(before, problems) : { verdict: released, edits, refused: false };
}

function workTreeAsRelease({ floors, evidenced }: Project, version: string): ReleaseTree {
  const table = { held: new Map(floors.map(({ name, held }) => [name, held])), incomplete: false };
  return { version, commit: WORK_TREE, table, evidenced };
}

function pinProblems(project: Project, cut: Cut, before: Verdict, released: Verdict): Problem[] {
  const { versions } = project;
  const { changelog, releases } = project.timeline;
  const { version } = cut;
  const listed = releasesOf(project);
  const highest = versions.ascending(releases.keys()).findLast((release) => versions.isStable(release));
  const later = highest !== undefined && versions.compare(highest, version) > 0 ? highest : undefined;
  const hasNoNotes = cut.notes === undefined && !releases.has(version);

  return before.pins.flatMap(({ floor: row, status, problem }, index): Problem | [] => {
    if (problem !== undefined) return problem;
    const afterwards = released.pins[index]?.problem;
    const base = { row, floor: row.name, ...placeOf(row.at), version, changelog };
    if (
      afterwards?.kind === "not-in-release" &&
      row.evidence !== undefined &&
      !project.evidenced.has(row.name)
    )
      return { ...base, kind: "evidence-gone" };
    if (status !== "pending") return afterwards ?? [];
    // Without tags, only this shows that a higher release went out while the floor was still pending.
    if (later !== undefined && row.since !== version) return { ...base, kind: "below-newest", later };
    if (afterwards?.kind === "keyword-missing")
      return { ...base, kind: hasNoNotes ? "no-notes" : "notes-lack-keyword" };
    if (afterwards !== undefined)
      return { ...base, kind: "shipped-before-cut", expected: afterwards.expected };
    if (hasNoNotes && changelog !== undefined) return { ...base, kind: "release-not-listed" };
    // Whatever notes the cut was handed, the guard will read the changelog's.
    const sectionLacks =
      listed.has(version) && row.keywords.length > 0 && !listed.mayMention(version, row.keywords);
    return sectionLacks ? { ...base, kind: "section-lacks-keyword" } : [];
  });
}

function otherProblems({ pins, problems }: Verdict): Problem[] {
  return problems.slice(pins.filter(({ problem }) => problem !== undefined).length);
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
