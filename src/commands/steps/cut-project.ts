import { InputError } from "../../io/input-error.js";
import type { Edit } from "../../io/write/edit.js";
import type { FileWrite } from "../../io/write/write-files.js";
import { notesOfCut } from "../../releases/changelog/parse-changelog.js";
import { committedVersion } from "../../releases/committed-version.js";
import { count, type Report } from "../../reporters/report.js";
import type { Problem } from "../../rule/claim-rules.js";
import { judge, refusal } from "../../rule/judge.js";
import { planCut } from "../../rule/plan-cut.js";
import { loadProject, type LoadedProject } from "./load-project.js";
import type { OpenProject } from "./open-project.js";
import { toReport } from "./to-report.js";
import { untrackedProblems } from "./untracked.js";
import { describeSize, writePlan, type WriteOptions } from "./write-plan.js";

export interface CutRequest extends WriteOptions {
  readonly version: string;
  /** Markdown. Without it, the notes are the changelog's section. */
  readonly notes: string | undefined;
  /** Finds the edits that the release commit would miss. By default, those in untracked files. */
  readonly missedByCommit?: (loaded: LoadedProject, edits: readonly Edit[]) => Problem[] | Promise<Problem[]>;
}

export interface CutResult {
  readonly report: Report;
  readonly writes: readonly FileWrite[];
  readonly loaded: LoadedProject;
}

/** Cuts one package's release, for the command line, the plugins and `preview` alike. */
export async function cutProject(opened: OpenProject, request: CutRequest): Promise<CutResult> {
  const { version, dryRun, missedByCommit = untrackedProblems } = request;
  const { location, releases, table } = opened;
  const tag = releases.tags.get(version);
  if (tag !== undefined) {
    throw new InputError(
      `No release is being cut: ${version} is already tagged as ${tag.name}. To mend a pin that missed it, run "release-floors repin".`,
    );
  }
  const loaded = await loadProject(opened, version);
  const notes =
    request.notes === undefined
      ? undefined
      : notesOfCut({ file: "the notes", path: "", text: request.notes }, version, releases);
  const previous = await committedVersion(location, releases.versionFile);
  const planned = planCut(loaded.project, { version, notes, previous });
  const missed = await missedByCommit(loaded, planned.edits);
  const { refused, verdict, edits } = missed.length > 0 ? refusal(judge(loaded.project), missed) : planned;
  if (refused) {
    const summary = `The release of ${version} is refused: ${count(verdict.problems.length, "problem")}. No pin was changed.`;
    return { report: toReport(loaded, verdict, { summary, release: version }), writes: [], loaded };
  }
  const written = await writePlan(location, edits, { dryRun, tablePath: table?.source.path });
  const stamped = dryRun
    ? `Would stamp ${version} on ${describeSize(written)}. Nothing was written.`
    : `Stamped ${version} on ${describeSize(written)}.`;
  const summary = edits.length > 0 ? stamped : `Nothing to stamp for ${version}, and all holds.`;
  return {
    report: toReport(loaded, verdict, { summary, written, release: version }),
    writes: written.writes,
    loaded,
  };
}

export function versionArgument({ releases }: OpenProject, text: string, option: string): string {
  const version = releases.versions.read(text);
  if (version === undefined)
    throw new InputError(`${option} needs a version such as 1.5.0, not ${JSON.stringify(text)}.`);
  return version;
}
