import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { FileWrite } from "../io/write/write-files.js";
import { readVersion } from "../versions/semver-pins.js";
import { InputError } from "../io/input-error.js";
import { LIMITS } from "../io/limits.js";
import { notesOfCut } from "../releases/changelog/parse-changelog.js";
import { decide, loadProject, type LoadedProject, type ProjectOptions } from "./steps/load-project.js";
import { committedVersion } from "../io/read/package-json.js";
import { readSource } from "../io/read/read-file.js";
import { count, type Report } from "../reporters/report.js";
import type { Finding } from "../rule/finding.js";
import { judge, refusal, type Plan } from "../rule/judge.js";
import type { Edit } from "../rule/model.js";
import { planCut } from "../rule/plan-cut.js";
import { writePlan, describeSize, type WriteOptions } from "./steps/write-plan.js";
import { checkLoaded } from "./check.js";
import { toReport } from "./steps/to-report.js";
import { untrackedFindings } from "./steps/untracked.js";

export interface CutOptions extends ProjectOptions, WriteOptions {
  /** The version being cut. By default package.json's, when it differs from HEAD's. */
  readonly release?: string | undefined;
  /** The release's notes. By default the changelog's section for that version. */
  readonly notes?: string | undefined;
  readonly notesFile?: string | undefined;
  /** Only guard when no release is being cut, instead of failing. */
  readonly ifBumped?: boolean | undefined;
}

/** The cut: every pending pin becomes the version being cut, or nothing is written. */
export async function cut(options: CutOptions = {}): Promise<Report> {
  const given = options.release === undefined ? undefined : versionArgument(options.release, "--release");
  const loaded = await loadProject(options);
  const previous = await previousVersion(loaded);
  const version = given ?? (loaded.packageVersion === previous ? undefined : loaded.packageVersion);
  if (options.ifBumped && (version === undefined || loaded.tags.has(version))) return checkLoaded(loaded);
  if (version === undefined) throw new InputError(`No release is being cut: ${whyNoVersion(loaded)}`);
  const notes = options.notesFile === undefined ? options.notes : readNotesFile(loaded, options.notesFile);
  return (await cutLoaded(loaded, { version, notes, previous, dryRun: options.dryRun })).report;
}

export interface CutRequest extends WriteOptions {
  readonly version: string;
  readonly notes: string | undefined;
  readonly previous: string | undefined;
  /** Finds the edits that the release commit would miss. By default, those in untracked files. */
  readonly missedByCommit?: (edits: readonly Edit[]) => Finding[] | Promise<Finding[]>;
}

export async function cutLoaded(
  loaded: LoadedProject,
  request: CutRequest,
): Promise<{ report: Report; writes: readonly FileWrite[] }> {
  const { version, dryRun, missedByCommit = (edits) => untrackedFindings(loaded, edits) } = request;
  const planned = await planLoaded(loaded, request);
  const missed = await missedByCommit(planned.edits);
  const plan = missed.length > 0 ? refusal(await decide(loaded, judge), missed) : planned;
  if (plan.refused) {
    const summary = `The release of ${version} is refused: ${count(plan.verdict.findings.length, "problem")}. No pin was changed.`;
    return { report: { ...toReport(loaded, plan.verdict, summary), release: version }, writes: [] };
  }
  const outcome = await writePlan(loaded.location, plan.edits, {
    dryRun,
    tablePath: loaded.table?.source.path,
  });
  const stamped = dryRun
    ? `Would stamp ${version} on ${describeSize(outcome)}. Nothing was written.`
    : `Stamped ${version} on ${describeSize(outcome)}.`;
  const summary = plan.edits.length > 0 ? stamped : `Nothing to stamp for ${version}, and all holds.`;
  const { writes, ...shown } = outcome;
  return { report: { ...toReport(loaded, plan.verdict, summary), ...shown, release: version }, writes };
}

function planLoaded(loaded: LoadedProject, { version, notes, previous }: CutRequest): Promise<Plan> {
  const tag = loaded.tags.get(version);
  if (tag !== undefined) {
    throw new InputError(
      `No release is being cut: ${version} is already tagged as ${tag.name}. To mend a pin that missed it, run "release-floors repin".`,
    );
  }
  const visible =
    notes === undefined
      ? undefined
      : notesOfCut({ file: "the notes", path: "", text: notes }, version, loaded.packageName);
  return decide(loaded, (project) => planCut(project, { version, notes: visible, previous }));
}

/** package.json's version before any bump. */
export async function previousVersion({
  location,
  repository,
  packageVersion,
}: LoadedProject): Promise<string | undefined> {
  return repository && packageVersion ? committedVersion(location, repository) : packageVersion;
}

export function versionArgument(text: string, option: string): string {
  const version = readVersion(text);
  if (version === undefined)
    throw new InputError(`${option} needs a version such as 1.5.0, not ${JSON.stringify(text)}.`);
  return version;
}

function whyNoVersion({ packageVersion, repository }: LoadedProject): string {
  if (packageVersion === undefined) return "no package.json gives a version. Pass it with --release.";
  if (repository === undefined)
    return "without git, a bump of package.json cannot be seen. Pass the version with --release.";
  return `package.json's version, ${packageVersion}, is the same as in HEAD. Bump it first, or pass --release.`;
}

function readNotesFile({ location }: LoadedProject, file: string): string {
  const path = resolve(location.cwd, file);
  // A shell's <(git log …) is a pipe.
  if (statSync(path, { throwIfNoEntry: false })?.isFIFO()) return readFileSync(path, "utf8");
  return readSource(location, file, LIMITS.textBytes, "--notes-file").text;
}
