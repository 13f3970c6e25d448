import { InputError } from "../../../io/input-error.js";
import type { Folders } from "../../../io/read/location.js";
import type { FileWrite } from "../../../io/write/write-files.js";
import { isSnapshot } from "../../../versions/snapshot.js";
import { placeholdersIn } from "../../../rule/annotations/annotation-rule.js";
import { notice } from "../../../reporters/catalogue/notices.js";
import { count, listOf, withNotices, type Report } from "../../../reporters/report.js";
import { commitStamps, planCommit } from "./commit-stamps.js";
import { planProject, reportCut, type CutRequest } from "./cut-project.js";
import { guardProject } from "../report/guard-project.js";
import { loadProject } from "../load/load-project.js";
import type { OpenProject } from "../load/open-project.js";
import { eachPackage, joinReports } from "../load/packages.js";
import { withSiblingReleases } from "./sibling-releases.js";
import { writePackages } from "../write/write-packages.js";
import type { WriteOptions } from "../write/write-plan.js";

/** A package that is not being released. */
export interface NoCut {
  readonly why: string;
  /** A release is being made, and may be this package's. A pending floor or placeholder is then an error. */
  readonly isInDoubt?: boolean;
}

interface CutPackagesOptions extends WriteOptions {
  /** Commits the stamps. Errors name files from this folder. */
  readonly commitIn?: Folders | undefined;
}

/** Cuts each package that has a request, and guards the rest. All of them are written, or none. */
export async function cutPackages(
  packages: readonly OpenProject[],
  requestFor: (opened: OpenProject) => CutRequest | NoCut | Promise<CutRequest | NoCut>,
  { dryRun, commitIn }: CutPackagesOptions,
): Promise<{ report: Report; writes: readonly FileWrite[] }> {
  const hidden = packages[0]?.hidden ?? [];
  if (hidden.length > 0) {
    throw new InputError(
      `A sparse checkout hides ${listOf(hidden)}, which may be part of this release. Run "git sparse-checkout disable", or cut one package with --cwd.`,
    );
  }
  const requests = await eachPackage(packages, async (opened) => requestFor(opened));
  const linked = withSiblingReleases(packages, async (sibling) => {
    const request = requests[packages.indexOf(sibling)] ?? (await requestFor(sibling));
    return "why" in request ? undefined : request;
  });
  const plans = await eachPackage(linked, async (opened, at) => {
    const request = requests[at]!;
    return "why" in request ? onlyGuard(opened, request) : planProject(opened, request);
  });
  const cuts = plans.filter((plan) => "refused" in plan);
  const isRefused = plans.some((plan) => ("refused" in plan ? plan.refused : !plan.ok));
  const stamping = isRefused ? [] : cuts.filter(({ version }) => !isSnapshot(version));
  const commit = commitIn && stamping.length > 0 ? await planCommit(commitIn, stamping) : undefined;

  const edits = plans.map((plan) => ("edits" in plan ? plan.edits : []));
  const { outcomes = [], writes = [] } = isRefused ? {} : await writePackages(packages, edits, { dryRun });
  const commits = commit !== undefined && commit.paths.length > 0 && !dryRun;
  if (commits) await commitStamps(commit, writes);

  const reports = plans.map((plan, at) => ("refused" in plan ? reportCut(plan, outcomes[at], dryRun) : plan));
  const done = dryRun
    ? `Would cut ${count(cuts.length, "release")}. Nothing was written.`
    : `Cut ${count(cuts.length, "release")}.`;
  const outcome = isRefused ? "No pin was changed." : cuts.length === 0 ? "No package was bumped." : done;
  const report = joinReports(packages, reports, outcome);
  const committed =
    writes.length > 0 ? "The stamps are committed." : "An earlier run's stamps are now committed.";
  return { report: commits ? { ...report, summary: `${report.summary} ${committed}` } : report, writes };
}

async function onlyGuard(opened: OpenProject, { why, isInDoubt }: NoCut): Promise<Report> {
  const report = await guardProject(opened);
  const names = report.floors.flatMap(({ name, status }) => (status === "pending" ? name : []));
  if (isInDoubt) {
    const { length } = placeholdersIn((await loadProject(opened)).project);
    const pending = length > 0 ? [...names, count(length, "placeholder")] : names;
    if (pending.length > 0)
      throw new InputError(
        `This release would ship ${listOf(pending)} unstamped, but its version is unknown: ${why}`,
      );
  }
  if (names.length === 0) return report;
  return withNotices(report, [notice("left-pending", { floors: names, why })]);
}
