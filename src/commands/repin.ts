import { NEXT, readPin } from "../versions/semver-pins.js";
import { InputError } from "../io/input-error.js";
import { decide, loadProject, type LoadedProject, type ProjectOptions } from "./steps/load-project.js";
import { count, type Report } from "../reporters/report.js";
import type { Finding } from "../rule/finding.js";
import { judge } from "../rule/judge.js";
import { planRepin } from "../rule/plan-repin.js";
import { writePlan, describeSize, type Outcome, type WriteOptions } from "./steps/write-plan.js";
import { toReport } from "./steps/to-report.js";

export interface RepinOptions extends ProjectOptions, WriteOptions {
  /** The floors to mend. By default all of them, and the placeholders that have shipped. */
  readonly names?: readonly string[] | undefined;
  /** The pin to write. It is refused if the guard would refuse it. */
  readonly to?: string | undefined;
}

/** Writes each finding's expected value, and reports what is still red. */
export async function repin({ names = [], ...options }: RepinOptions = {}): Promise<Report> {
  const to = options.to === undefined ? undefined : readPin(options.to);
  if (options.to !== undefined && to === undefined) {
    throw new InputError(`--to needs a version or "next", not ${JSON.stringify(options.to)}.`);
  }
  const loaded = await loadProject(options);
  await requireTargets(loaded, names, to);
  const plan = await decide(loaded, (project) => planRepin(project, { names, to }));
  if (plan.refused) return toReport(loaded, plan.verdict, `--to ${to} is refused. Nothing was written.`);

  const outcome = await writePlan(loaded.location, plan.edits, {
    ...options,
    tablePath: loaded.table?.source.path,
  });
  const findings = plan.verdict.findings.map((finding) => withNewLine(finding, outcome));
  const moved = options.dryRun
    ? `Would repin ${describeSize(outcome)}.`
    : `Repinned ${describeSize(outcome)}.`;
  const done =
    plan.edits.length > 0
      ? moved
      : `Nothing ${findings.length > 0 ? "can be repinned without a choice" : "to repin"}.`;
  const left = findings.length > 0 ? `Still red: ${count(findings.length, "problem")}.` : "All holds.";
  const summary = [done, left, ...(options.dryRun ? ["Nothing was written."] : [])].join(" ");
  return {
    ...toReport(loaded, { ...plan.verdict, findings }, summary),
    changes: outcome.changes,
    diff: outcome.diff,
  };
}

async function requireTargets(
  loaded: LoadedProject,
  names: readonly string[],
  to: string | undefined,
): Promise<void> {
  for (const name of names) {
    const floor = loaded.facts.floors.find((candidate) => candidate.name === name);
    const file = loaded.table?.source.file;
    if (floor === undefined) throw new InputError(`there is no floor named ${JSON.stringify(name)}.`, file);
    if (floor.held && to !== undefined && to !== NEXT) {
      throw new InputError(`${name} is on hold, so its pin stays "next". Remove its "hold" first.`, file);
    }
  }
  if (to === undefined || names.length > 0) return;
  if ((await decide(loaded, judge)).pins.every(({ finding }) => finding === undefined)) {
    throw new InputError(`No pin is broken, so name the floor to move: release-floors repin NAME --to ${to}`);
  }
}

function withNewLine(finding: Finding, { diff }: Outcome): Finding {
  const hunk = diff.find(({ file, line }) => file === finding.file && line === finding.line);
  return hunk === undefined ? finding : { ...finding, excerpt: hunk.after };
}
