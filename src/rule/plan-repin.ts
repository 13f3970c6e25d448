import { applyRewrites, CLAIM_RULES, type Problem } from "./claim-rules.js";
import { rewriteRows } from "./floors/rewrite-rows.js";
import { judge, refusal, type Plan } from "./judge.js";
import type { Project } from "./model.js";
import { releasesOf } from "./releases.js";

export interface Repin {
  /** Empty for every floor and every other claim that is wrong. */
  readonly names: readonly string[];
  readonly to: string | undefined;
}

export function planRepin(project: Project, { names, to }: Repin): Plan {
  const before = judge(project);
  const all = names.length === 0;
  const chosen = new Map(
    before.pins
      .filter(({ floor, problem }) =>
        all ? to === undefined || problem !== undefined : names.includes(floor.name),
      )
      .map(({ floor, problem }) => [floor.name, { ...floor, since: to ?? problem?.expected ?? floor.since }]),
  );
  const releases = releasesOf(project);
  const { edits, after } = applyRewrites(project, [
    ...CLAIM_RULES.map((rule) => rule.repin(project, { chosen, all }, releases)),
    rewriteRows(project.floors, chosen),
  ]);
  const verdict = judge(after);

  const rejected = verdict.pins.flatMap(({ floor, problem }): Problem | [] =>
    to !== undefined && chosen.has(floor.name) && problem
      ? { ...problem, causedBy: { command: "repin", version: to } }
      : [],
  );
  return rejected.length === 0 ? { verdict, edits, refused: false } : refusal(before, rejected);
}
