import { parseTable } from "../../../claims/floors/read-table.js";
import { commitsOf } from "../../../history/history.js";
import { textAt } from "../../../io/git/blobs.js";
import { blameLines } from "../../../io/git/blame.js";
import type { Repository } from "../../../io/git/repository.js";
import { GitError } from "../../../io/git/run.js";
import { InputError } from "../../../io/input-error.js";
import { LIMITS } from "../../../io/limits.js";
import { pathFrom } from "../../../io/read/location.js";
import { notice } from "../../../reporters/catalogue/notices.js";
import type { Notice } from "../../../reporters/notice.js";
import { explainMissing, explainReverted } from "../../../reporters/catalogue/explain-missing.js";
import type { Finding } from "../../../reporters/finding.js";
import { count, withNotices, type Report } from "../../../reporters/report.js";
import type { Pin, TableFloor } from "../../../rule/floors/model.js";
import { keyOf, pinsOf } from "../../../rule/floors/pins.js";
import type { Forecast } from "../../../tools/release-tool.js";
import type { Branch } from "../../../tools/shared/branch.js";
import { comingCommits, type ComingCommits } from "../../../tools/shared/coming-commits.js";
import { revertedCommit } from "../../../tools/shared/omission.js";
import type { LoadedProject } from "../load/load-project.js";

/**
 * Says what keeps each keyword out of the notes. A floor that the base branch already has is not this branch's to
 * mend, so it becomes a notice. Without a `forecast`, the notes are the changelog's and need no explanation.
 */
export async function explainRefusal(
  report: Report,
  loaded: LoadedProject,
  branch: Branch,
  forecast: Forecast | undefined,
): Promise<Report> {
  const inherited = await floorsAtBase(loaded, branch);
  const findings: Finding[] = [];
  const excused = new Map<string, Notice>();
  const stamped = new Set<string>();
  const { timeline } = loaded.project;
  // The merge will bring the stamp that this branch is too old to have.
  const isStampedOnBase = (pin: Pin): boolean =>
    inherited
      .flatMap(pinsOf)
      .some((other) => keyOf(other) === keyOf(pin) && timeline.isElsewhere(other.since));
  const released = commitsOf(timeline.readable).map((commit) => ({ commit }));
  let coming: ComingCommits | undefined;
  for (const finding of report.findings) {
    const floor = loaded.project.floors.find(({ name }) => name === finding.floor);
    // The cut looks at a row's last pin first.
    const pin = floor && pinsOf(floor).findLast(({ since }) => !timeline.has(since));
    if (pin && finding.file === floor.at.source.file && isStampedOnBase(pin)) {
      stamped.add(floor.name);
    } else if (finding.code !== "keyword-missing" || !pin) {
      findings.push(finding);
    } else if (inherited.some((row) => isSamePromise(row, floor))) {
      excused.set(floor.name, notice("keyword-missing-on-base", { ...finding, base: branch.target }));
    } else {
      const origin = await originOf(branch.repository, floor, finding.line);
      coming ??= await comingCommits(branch, { since: released, merges: true });
      const reverted = revertedCommit(coming, floor.keywords, origin);
      const cause = reverted
        ? explainReverted(reverted, pin)
        : forecast && explainMissing(await forecast.omission(floor.keywords, origin), pin);
      findings.push(
        cause
          ? { ...finding, ...cause, message: `${finding.message}\n${cause.message}`, command: undefined }
          : finding,
      );
    }
  }
  const ok = findings.length === 0;
  return {
    ...withNotices(report, [...excused.values()]),
    ok,
    findings,
    floors: report.floors.map((floor) =>
      excused.has(floor.name) || stamped.has(floor.name) ? { ...floor, status: "pending" } : floor,
    ),
    summary: ok
      ? `This branch adds no problem${excused.size > 0 ? `, but ${branch.target} cannot release ${report.release} yet` : ""}.`
      : `A release of ${report.release} would be refused: ${count(findings.length, "problem")}.`,
  };
}

function isSamePromise(before: TableFloor, now: TableFloor): boolean {
  const promise = ({ name, since, deprecated, removed, held, keywords }: TableFloor): string =>
    JSON.stringify([name, since, deprecated, removed, held, keywords]);
  return promise(before) === promise(now);
}

async function floorsAtBase(
  { table, releases }: LoadedProject,
  { repository, base }: Branch,
): Promise<readonly TableFloor[]> {
  if (table === undefined || base === undefined) return [];
  const text = await textAt(
    repository,
    base,
    pathFrom(repository.root, table.source.path),
    LIMITS.parsedBytes,
  );
  if (text === undefined) return [];
  try {
    return (await parseTable({ ...table.source, text }, releases.versions)).floors;
  } catch (error) {
    // The branch may be the one that mends a broken table.
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** The commit that wrote a floor's row. */
async function originOf(
  repository: Repository,
  { at }: TableFloor,
  line: number,
): Promise<string | undefined> {
  try {
    return (await blameLines(repository, pathFrom(repository.root, at.source.path), [line])).get(line);
  } catch (error) {
    // A table that is not committed yet has no commit to name.
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
