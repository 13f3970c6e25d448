import type { FileWrite } from "../../io/write/write-files.js";
import { count, type Report } from "../../reporters/report.js";
import { cutProject, planProject, reportCut, type CutRequest } from "./cut-project.js";
import { guardProject } from "./guard-project.js";
import type { OpenProject } from "./open-project.js";
import { eachPackage, joinReports } from "./packages.js";
import { writePackages } from "./write-packages.js";
import type { WriteOptions } from "./write-plan.js";

/** Cuts each package that has a request, and guards the rest. All of them are written, or none. */
export async function cutPackages(
  packages: readonly OpenProject[],
  requestFor: (opened: OpenProject) => CutRequest | undefined | Promise<CutRequest | undefined>,
  { dryRun }: WriteOptions,
): Promise<{ report: Report; writes: readonly FileWrite[] }> {
  const [first] = packages;
  if (first !== undefined && first.dir === undefined) {
    const request = await requestFor(first);
    return request
      ? cutProject(first, { ...request, dryRun })
      : { report: await guardProject(first), writes: [] };
  }
  const plans = await eachPackage(packages, async (opened) => {
    const request = await requestFor(opened);
    return request ? planProject(opened, request) : guardProject(opened);
  });
  const isRefused = plans.some((plan) => ("refused" in plan ? plan.refused : !plan.ok));
  const edits = plans.map((plan) => ("edits" in plan ? plan.edits : []));
  const { outcomes = [], writes = [] } = isRefused ? {} : await writePackages(packages, edits, { dryRun });
  const reports = plans.map((plan, at) => ("refused" in plan ? reportCut(plan, outcomes[at], dryRun) : plan));

  const { length } = plans.filter((plan) => "refused" in plan);
  const done = dryRun
    ? `Would cut ${count(length, "release")}. Nothing was written.`
    : `Cut ${count(length, "release")}.`;
  const outcome = length === 0 ? "No package was bumped." : isRefused ? "No pin was changed." : done;
  return { report: joinReports(packages, reports, outcome), writes };
}
