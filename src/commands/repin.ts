import { InputError } from "../io/input-error.js";
import { count, type Report } from "../reporters/report.js";
import type { Problem } from "../rule/claim-rules.js";
import { judge } from "../rule/judge.js";
import { planRepin } from "../rule/plan-repin.js";
import { NEXT, readPin } from "../versions/versioning.js";
import { loadProject, type LoadedProject } from "./steps/load-project.js";
import { openProject, type ProjectOptions } from "./steps/open-project.js";
import { toReport } from "./steps/to-report.js";
import { describeSize, writePlan, type Outcome, type WriteOptions } from "./steps/write-plan.js";

export interface RepinOptions extends ProjectOptions, WriteOptions {
  /** The floors to mend. By default all of them, and the placeholders that have shipped. */
  readonly names?: readonly string[] | undefined;
  /** The pin to write. It is refused if the guard would refuse it. */
  readonly to?: string | undefined;
}

/** Writes each finding's expected value, and reports what is still red. */
export async function repin({ names = [], ...options }: RepinOptions = {}): Promise<Report> {
  const opened = await openProject(options);
  const to = options.to === undefined ? undefined : readPin(options.to, opened.releases.versions);
  if (options.to !== undefined && to === undefined) {
    throw new InputError(`--to needs a version or "next", not ${JSON.stringify(options.to)}.`);
  }
  const loaded = await loadProject(opened);
  requireTargets(loaded, names, to);
  const plan = planRepin(loaded.project, { names, to });
  if (plan.refused)
    return toReport(loaded, plan.verdict, { summary: `--to ${to} is refused. Nothing was written.` });

  const outcome = await writePlan(loaded.location, plan.edits, {
    ...options,
    tablePath: loaded.table?.source.path,
  });
  const problems = plan.verdict.problems.map((problem) => withNewLine(problem, outcome));
  const moved = options.dryRun
    ? `Would repin ${describeSize(outcome)}.`
    : `Repinned ${describeSize(outcome)}.`;
  const done =
    plan.edits.length > 0
      ? moved
      : `Nothing ${problems.length > 0 ? "can be repinned without a choice" : "to repin"}.`;
  const left = problems.length > 0 ? `Still red: ${count(problems.length, "problem")}.` : "All holds.";
  const summary = [done, left, ...(options.dryRun ? ["Nothing was written."] : [])].join(" ");
  return toReport(loaded, { ...plan.verdict, problems }, { summary, written: outcome });
}

function requireTargets(loaded: LoadedProject, names: readonly string[], to: string | undefined): void {
  for (const name of names) {
    const floor = loaded.project.floors.find((candidate) => candidate.name === name);
    const file = loaded.table?.source.file;
    if (floor === undefined) throw new InputError(`there is no floor named ${JSON.stringify(name)}.`, file);
    if (floor.held && to !== undefined && to !== NEXT) {
      throw new InputError(`${name} is on hold, so its pin stays "next". Remove its "hold" first.`, file);
    }
  }
  if (to === undefined || names.length > 0) return;
  if (judge(loaded.project).pins.every(({ problem }) => problem === undefined)) {
    throw new InputError(`No pin is broken, so name the floor to move: release-floors repin NAME --to ${to}`);
  }
}

function withNewLine(problem: Problem, { diff }: Outcome): Problem {
  const hunk = diff.find(({ file, line }) => file === problem.file && line === problem.line);
  return hunk === undefined ? problem : { ...problem, excerpt: hunk.after };
}
