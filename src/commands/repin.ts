import { InputError } from "../io/input-error.js";
import { count, type Report } from "../reporters/report.js";
import type { Problem } from "../rule/claim-rules.js";
import type { TableFloor } from "../rule/floors/model.js";
import { judge, type Plan } from "../rule/judge.js";
import { planRepin } from "../rule/plan-repin.js";
import { NEXT, readPin } from "../versions/versioning.js";
import { loadProject, requireEveryLine, type LoadedProject } from "./steps/load/load-project.js";
import { openPackages, type OpenProject, type ProjectOptions } from "./steps/load/open-project.js";
import { eachPackage, joinReports } from "./steps/load/packages.js";
import { refuseRestamping } from "./steps/cut/restamping.js";
import { toReport } from "./steps/report/to-report.js";
import { writePackages } from "./steps/write/write-packages.js";
import { describeSize, type Outcome, type WriteOptions } from "./steps/write/write-plan.js";

export interface RepinOptions extends ProjectOptions, WriteOptions {
  /** The floors to mend. By default all of them, and every other claim that is wrong. */
  readonly names?: readonly string[] | undefined;
  /** The pin to write. It is refused if the guard would refuse it. */
  readonly to?: string | undefined;
  /** Also record the backports that git shows. */
  readonly backports?: boolean | undefined;
  /** Also move each pin on a prerelease to the stable release that followed it. */
  readonly stable?: boolean | undefined;
}

type PlannedRepin = Plan & { readonly loaded: LoadedProject };

/** Writes each finding's expected value, and reports what is still red. */
export async function repin(options: RepinOptions = {}): Promise<Report> {
  const packages = choosePackages(await openPackages(options), options);
  const plans = await eachPackage(packages, (opened) => plan(opened, options));
  const { outcomes } = await writePackages(
    packages,
    plans.map(({ edits }) => edits),
    options,
  );
  return joinReports(
    packages,
    plans.map((planned, at) => report(planned, outcomes[at], options)),
  );
}

function floorNamed({ table }: OpenProject, name: string): TableFloor | undefined {
  return table?.floors.find((floor) => floor.name === name);
}

function choosePackages(
  packages: readonly OpenProject[],
  { names = [], to }: RepinOptions,
): readonly OpenProject[] {
  const unknown = names.find((name) => packages.every((opened) => floorNamed(opened, name) === undefined));
  if (unknown !== undefined) {
    const file = packages[0]?.dir === undefined ? packages[0]?.table?.source.file : undefined;
    throw new InputError(`there is no floor named ${JSON.stringify(unknown)}.`, file);
  }
  const chosen =
    names.length === 0
      ? packages
      : packages.filter((opened) => names.some((name) => floorNamed(opened, name)));
  if (to === undefined || chosen.length === 1) return chosen;
  throw new InputError(`--to could mean any of ${count(chosen.length, "package")}. Name one with --cwd.`);
}

async function plan(
  opened: OpenProject,
  { names: given = [], to: written, backports = false, stable = false }: RepinOptions,
): Promise<PlannedRepin> {
  const to = written === undefined ? undefined : readPin(written, opened.releases.versions);
  if (written !== undefined && to === undefined)
    throw new InputError(`--to needs a version or "next", not ${JSON.stringify(written)}.`);
  if (stable && to !== undefined) throw new InputError("Give --stable or --to, and not both.");
  const names = given.filter((name) => floorNamed(opened, name));
  const held = names.find((name) => floorNamed(opened, name)?.held);
  if (held !== undefined && to !== undefined && to !== NEXT)
    throw new InputError(
      `${held} is on hold, so its pin stays "next". Remove its "hold" first.`,
      opened.table?.source.file,
    );

  const loaded = await loadProject(opened);
  const { obstacle, project } = loaded;
  if (backports && obstacle !== undefined && project.timeline.readable.length === 0)
    throw new InputError(`--backports needs the tags, but ${obstacle.reason}. ${obstacle.remedy}`);
  if (
    to !== undefined &&
    names.length === 0 &&
    judge(project).pins.every(({ status }) => status !== "broken")
  )
    throw new InputError(`No pin is broken, so name the floor to move: release-floors repin NAME --to ${to}`);
  await refuseRestamping(loaded);
  const planned = planRepin(project, { names, to, backports, stable });
  if (to === undefined && planned.edits.length > 0) requireEveryLine(loaded);
  return { loaded, ...planned };
}

function report(
  { loaded, verdict, refused }: PlannedRepin,
  written: Outcome | undefined,
  { to, dryRun }: RepinOptions,
): Report {
  if (refused || written === undefined)
    return toReport(loaded, verdict, { summary: `--to ${to} is refused. Nothing was written.` });
  const problems = verdict.problems.map((problem) => withNewLine(problem, written));
  const moved = `${dryRun ? "Would repin" : "Repinned"} ${describeSize(written)}.`;
  const unmoved = `Nothing ${problems.length > 0 ? "can be repinned without a choice" : "to repin"}.`;
  const left = problems.length > 0 ? `Still red: ${count(problems.length, "problem")}.` : "All holds.";
  const summary = [
    written.changes.length > 0 ? moved : unmoved,
    left,
    ...(dryRun ? ["Nothing was written."] : []),
  ].join(" ");
  return toReport(loaded, { ...verdict, problems }, { summary, written });
}

function withNewLine(problem: Problem, { diff }: Outcome): Problem {
  const hunk = diff.find(({ file, line }) => file === problem.file && line === problem.line);
  return hunk === undefined ? problem : { ...problem, excerpt: hunk.after };
}
