import { join } from "node:path";
import { commitsOf } from "../../../history/history.js";
import { commitsSince } from "../../../io/git/commits.js";
import { unmergedFiles } from "../../../io/git/repository.js";
import { InputError } from "../../../io/input-error.js";
import { pathFrom } from "../../../io/read/location.js";
import type { Edit } from "../../../io/write/edit.js";
import type { FileWrite } from "../../../io/write/write-files.js";
import { notesOfCut } from "../../../releases/changelog/parse-changelog.js";
import { committedVersion } from "../../../releases/committed-version.js";
import { isSnapshot } from "../../../versions/snapshot.js";
import { notice } from "../../../reporters/catalogue/notices.js";
import { count, withNotices, type Report } from "../../../reporters/report.js";
import type { Problem } from "../../../rule/claim-rules.js";
import { pinsOf } from "../../../rule/floors/pins.js";
import { judge, refusal, type Plan } from "../../../rule/judge.js";
import { planCut } from "../../../rule/plan-cut.js";
import { subjectOf } from "../../../tools/shared/coming-commits.js";
import { loadProject, type LoadedProject } from "../load/load-project.js";
import type { OpenProject } from "../load/open-project.js";
import { refuseRestamping } from "./restamping.js";
import { toReport } from "../report/to-report.js";
import { untrackedProblems } from "./untracked.js";
import { describeSize, writePlan, type Outcome, type WriteOptions } from "../write/write-plan.js";

export interface CutRequest extends WriteOptions {
  readonly version: string;
  /** Markdown. Without it, the notes are the changelog's section. */
  readonly notes: string | undefined;
  /** The release was committed earlier, so what was merged since then is not part of it. */
  readonly onlyUnstamped?: boolean | undefined;
  /** Finds the edits that the release commit would miss. By default, those in untracked files. */
  readonly missedByCommit?: (loaded: LoadedProject, edits: readonly Edit[]) => Problem[] | Promise<Problem[]>;
}

export interface PlannedCut extends Plan {
  readonly loaded: LoadedProject;
  readonly version: string;
}

export interface CutResult {
  readonly report: Report;
  readonly writes: readonly FileWrite[];
  readonly loaded: LoadedProject;
}

/** Cuts one package's release. */
export async function cutProject(opened: OpenProject, request: CutRequest): Promise<CutResult> {
  const planned = await planProject(opened, request);
  const { dryRun } = request;
  const written = planned.refused
    ? undefined
    : await writePlan(opened.location, planned.edits, {
        dryRun,
        tablePath: opened.table?.source.path,
        onProgress: opened.options.onProgress,
      });
  return {
    report: reportCut(planned, written, dryRun),
    writes: written?.writes ?? [],
    loaded: planned.loaded,
  };
}

export async function planProject(opened: OpenProject, request: CutRequest): Promise<PlannedCut> {
  const { version, onlyUnstamped = false, missedByCommit = untrackedProblems } = request;
  const { location, releases, repository } = opened;
  if (isSnapshot(version)) {
    const loaded = await loadProject(opened);
    return {
      loaded,
      version,
      verdict: { ...judge(loaded.project), problems: [] },
      edits: [],
      refused: false,
    };
  }
  const tag = releases.tags.get(version);
  if (tag !== undefined) {
    throw new InputError(
      `No release is being cut: ${version} is already tagged as ${tag.name}. Cut a higher version, or to mend a pin that missed this one, run "release-floors repin".`,
    );
  }
  const [loaded, previous, [unmerged] = []] = await Promise.all([
    loadProject(opened, version),
    committedVersion(location, releases.versionFile),
    repository && unmergedFiles(repository),
  ]);
  if (unmerged !== undefined) {
    const reason = "this file has an unresolved merge conflict. Finish the merge, then cut the release.";
    throw new InputError(reason, pathFrom(location.cwd, join(location.root, unmerged)));
  }
  const notes =
    request.notes === undefined
      ? releases.notes.has(version)
        ? undefined
        : (releases.drafts.get(version) ?? releases.drafts.get(releases.versions.stableOf(version)))?.()
      : notesOfCut({ file: "the notes", path: "", text: request.notes }, version, releases);
  const subjects = await unreleasedSubjects(loaded, version, onlyUnstamped);
  const plan = planCut(loaded.project, { version, notes, previous, onlyUnstamped, subjects });
  const { obstacle } = loaded;
  if (obstacle?.blocksCut && plan.edits.length > 0) {
    throw new InputError(
      `${version} was not stamped, since git cannot show what has shipped already: ${obstacle.reason}. ${obstacle.remedy}`,
    );
  }
  await refuseRestamping(loaded);
  const missed = await missedByCommit(loaded, plan.edits);
  return { loaded, version, ...(missed.length > 0 ? refusal(judge(loaded.project), missed) : plan) };
}

/** Read only where a keyword will be looked for. */
async function unreleasedSubjects(
  { repository, project: { floors, timeline } }: LoadedProject,
  version: string,
  onlyUnstamped: boolean,
): Promise<string[]> {
  const released = commitsOf(timeline.readable.filter((release) => release.version !== version));
  const [tip = repository?.head] = onlyUnstamped ? commitsOf([timeline.release(version) ?? []].flat()) : [];
  const isAsked = floors
    .flatMap(pinsOf)
    .some(({ since, held, keywords }) => !held && keywords.length > 0 && !timeline.has(since));
  if (!isAsked || repository === undefined || tip === undefined || released.length === 0) return [];
  return (await commitsSince(repository, [tip], released)).map(subjectOf);
}

/** `written` is absent when this cut, or another that goes with it, was refused. */
export function reportCut(
  planned: PlannedCut,
  written: Outcome | undefined,
  dryRun: boolean | undefined,
): Report {
  const { loaded, verdict, version, refused } = planned;
  const summary = (): string => {
    if (refused)
      return `The release of ${version} is refused: ${count(verdict.problems.length, "problem")}. No pin was changed.`;
    if (isSnapshot(version)) return `${version} is a snapshot, so no pin was stamped.`;
    if (written === undefined) return `${version} is ready, and waits for the other packages.`;
    const isOverdue = verdict.notices.some(({ kind }) => kind === "promises-counted");
    if (written.changes.length === 0)
      return `Nothing to stamp for ${version}${isOverdue ? "" : ", and all holds"}.`;
    return dryRun
      ? `Would stamp ${version} on ${describeSize(written)}. Nothing was written.`
      : `Stamped ${version} on ${describeSize(written)}.`;
  };
  const report = toReport(loaded, verdict, { summary: summary(), written, release: version });
  const isEarlierCommit = !refused && loaded.project.timeline.facts.untagged === version;
  const later = verdict.pins.flatMap(({ floor, status }) =>
    status === "pending" && floor.backports.length === 0 ? floor.name : [],
  );
  if (!isEarlierCommit || later.length === 0) return report;
  return withNotices(report, [notice("merged-after-bump", { floors: later, version })]);
}

export function versionArgument({ releases }: OpenProject, text: string, option: string): string {
  const version = isSnapshot(text) ? text : releases.versions.read(text);
  if (version === undefined)
    throw new InputError(`${option} needs a version such as 1.5.0, not ${JSON.stringify(text)}.`);
  if (!isSnapshot(version) && releases.versions.isDevelopment(version))
    throw new InputError(
      `${version} is a development version, which is never cut. Give ${option} the release that it leads to.`,
    );
  return version;
}
