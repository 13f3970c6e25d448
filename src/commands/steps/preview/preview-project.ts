import { InputError } from "../../../io/input-error.js";
import { findUntaggedRelease } from "../../../releases/untagged-release.js";
import { isSnapshot } from "../../../versions/snapshot.js";
import { notice } from "../../../reporters/catalogue/notices.js";
import { withNotices, type Report } from "../../../reporters/report.js";
import { WORK_TREE } from "../../../rule/timeline.js";
import type { Shipped } from "../../../tools/release-tool.js";
import type { FoundTool } from "../../../tools/release-tools.js";
import type { Branch } from "../../../tools/shared/branch.js";
import { incremented } from "../../../tools/shared/increment.js";
import { NEXT } from "../../../versions/versioning.js";
import { cutProject, versionArgument } from "../cut/cut-project.js";
import { explainRefusal } from "./explain-refusal.js";
import { guardProject } from "../report/guard-project.js";
import { loadProject } from "../load/load-project.js";
import type { OpenProject } from "../load/open-project.js";
import { firstEditPerFile } from "../cut/untracked.js";

/** Plans one package's coming release. `given` is the version that the user asked for. */
export async function previewProject(
  opened: OpenProject,
  tool: FoundTool,
  branch: Branch,
  given: string | undefined,
): Promise<Report> {
  const { location, releases } = opened;
  const shipped = taggedReleases(opened, branch);
  const untagged = await findUntaggedRelease(location, branch.repository, releases);
  if (untagged !== undefined && (given ?? untagged.version) === untagged.version) {
    // The tool has made this release already, as on the branch of a release pull request.
    const request = { version: untagged.version, notes: undefined, onlyUnstamped: true, dryRun: true };
    const { report } = await cutProject(opened, request);
    if (given !== undefined || hasWork(report) || untagged.commit === WORK_TREE) return report;
  }
  if (untagged !== undefined) shipped.push(untagged);

  const forecast = await tool.setup.foresee({ location, dir: tool.dir, releases, shipped, branch });
  const due =
    given ?? (forecast.version && untaken(opened, versionArgument(opened, forecast.version, tool.name)));
  const version = due ?? untaken(opened, (await loadProject(opened)).project.timeline.nextMinor);
  if (version === NEXT)
    throw new InputError("preview cannot tell the coming version. Name it with --release.");

  const notes = await forecast.notes(version);
  const cut = await cutProject(opened, {
    version,
    notes,
    dryRun: true,
    missedByCommit: (_project, edits) => forecast.missedByCommit?.(firstEditPerFile(edits)) ?? [],
  });
  const notices = (forecast.notices ?? []).map((text) => notice("set-up", { text }));
  // A release that is not due cannot ship the floor that a sibling's release needs.
  const isAwaited = cut.loaded.project.manifests.some(({ dependency }) => dependency?.release !== undefined);
  if (due === undefined && (isAwaited || !hasWork(cut.report))) {
    const report = await guardProject(opened);
    if (!report.ok || !hasWork(cut.report))
      return withNotices({ ...report, summary: `No release is due. ${report.summary}` }, notices);
  }
  const report = cut.report.ok
    ? cut.report
    : await explainRefusal(cut.report, cut.loaded, branch, notes === undefined ? undefined : forecast);
  const early = due === undefined ? [notice("release-not-due", { version })] : [];
  return withNotices({ ...report, notes }, [...early, ...notices]);
}

/** The release that the tool would make of a package next, if any. */
export async function comingRelease(
  opened: OpenProject,
  tool: FoundTool,
  branch: Branch,
): Promise<{ version: string } | undefined> {
  const { location, releases } = opened;
  const untagged = await findUntaggedRelease(location, branch.repository, releases);
  const shipped = [...taggedReleases(opened, branch), ...(untagged ? [untagged] : [])];
  const { version } = await tool.setup.foresee({ location, dir: tool.dir, releases, shipped, branch });
  return version === undefined ? undefined : { version };
}

function hasWork({ ok, changes }: Report): boolean {
  return !ok || changes.length > 0;
}

function taggedReleases({ releases: { tags, versions } }: OpenProject, branch: Branch): Shipped[] {
  return versions.ascending(tags.keys()).flatMap((version) => {
    const tag = tags.get(version);
    return tag && branch.tags.has(tag.name) && !isSnapshot(version) ? { version, commit: tag.commit } : [];
  });
}

/** A branch that is behind has not seen the newest tags. */
function untaken({ releases: { tags, versions } }: OpenProject, version: string): string {
  let free = version;
  while (tags.has(free)) {
    const step = versions.isStable(free) ? "patch" : "prerelease";
    free =
      (free.endsWith(".0") && step === "patch" ? undefined : incremented(free, step)) ??
      versions.nextMinor(free) ??
      NEXT;
  }
  return free;
}
