import { applyRewrites, CLAIM_RULES, type Problem } from "./claim-rules.js";
import { afterCut, cutProblem, sightingInWorkTree } from "./floors/cut-floors.js";
import type { Sighting, TableFloor } from "./floors/model.js";
import { rewriteRows } from "./floors/rewrite-rows.js";
import { judge, refusal, type Plan, type Verdict } from "./judge.js";
import { WORK_TREE, type Project, type ReleaseCommit } from "./model.js";
import { releasesOf } from "./releases.js";

export interface Cut {
  readonly version: string;
  /** Visible text. Without it, the notes are the changelog's section. */
  readonly notes: string | undefined;
  /** The version file's version before the bump, which counts as the newest release on a first cut. */
  readonly previous: string | undefined;
  /** The release was committed earlier, so what was merged since then is not part of it. */
  readonly onlyUnstamped: boolean;
}

/**
 * Moves every pending pin to the version being cut, then asks the guard about the tree that results, as if it were
 * tagged. So whatever the cut lets through, the guard accepts.
 */
export function planCut(project: Project, cut: Cut): Plan {
  const { version, onlyUnstamped } = cut;
  const column = onlyUnstamped ? project.commits.findIndex((release) => release.version === version) : -1;
  const sightingOf = (floor: TableFloor): Sighting =>
    project.sightings.get(floor.name)?.[column] ?? sightingInWorkTree(floor, project);

  const unreleased = beforeRelease(project, cut);
  const releases = releasesOf(unreleased);
  const before = judge(unreleased);
  const shipped = new Map(
    before.pins.flatMap((pin) => {
      const isIn = column === -1 || sightingOf(pin.floor) === "carries";
      const floor = isIn ? afterCut(pin, version, unreleased, releases) : undefined;
      return floor === undefined ? [] : [[floor.name, floor] as const];
    }),
  );
  const { edits, after } = applyRewrites(unreleased, [
    ...CLAIM_RULES.map((rule) => rule.cut(project, { version, shipped, onlyUnstamped }, releases)),
    rewriteRows(project, shipped),
  ]);

  const notes = cut.notes ?? project.timeline.releases.get(version)?.();
  const tagged = afterRelease(
    after,
    { version, commit: project.commits[column]?.commit ?? WORK_TREE },
    notes,
    sightingOf,
  );
  const verdict = judge(tagged);
  const facts = {
    version,
    notes,
    isSection: cut.notes === undefined,
    project,
    listed: releasesOf(project),
    released: releasesOf(tagged),
  };
  const problems = [
    ...before.pins.flatMap(
      (pin, at) => cutProblem(pin, verdict.pins[at] ?? pin, shipped.has(pin.floor.name), facts) ?? [],
    ),
    ...inTermsOfToday(otherProblems(verdict), otherProblems(before), version),
  ];
  return problems.length > 0 ? refusal(before, problems) : { verdict, edits, refused: false };
}

/** The project without the release being cut, which its changelog may list already. */
function beforeRelease(project: Project, { version, previous }: Cut): Project {
  const { timeline, commits, sightings } = project;
  const column = commits.findIndex((release) => release.version === version);
  const others = <Item>(items: readonly Item[]): readonly Item[] =>
    column === -1 ? items : items.toSpliced(column, 1);
  const releases = new Map(timeline.releases);
  releases.delete(version);
  const untagged = timeline.untagged === version ? undefined : timeline.untagged;
  return {
    ...project,
    timeline: { ...timeline, releases, untagged, packageVersion: previous, awaitingTag: version },
    commits: others(commits),
    sightings: new Map([...sightings].map(([name, seen]) => [name, others(seen)])),
  };
}

function afterRelease(
  project: Project,
  release: ReleaseCommit,
  notes: string | undefined,
  sightingOf: (floor: TableFloor) => Sighting,
): Project {
  const { timeline, commits, sightings, floors, versions } = project;
  const column = commits.findLastIndex(({ version }) => versions.compare(version, release.version) < 0) + 1;
  const releases = new Map(timeline.releases).set(release.version, () => notes ?? "");
  return {
    ...project,
    timeline: { ...timeline, releases, awaitingTag: undefined },
    commits: commits.toSpliced(column, 0, release),
    sightings: new Map(
      floors.map((floor) => [
        floor.name,
        (sightings.get(floor.name) ?? []).toSpliced(column, 0, sightingOf(floor)),
      ]),
    ),
  };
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
