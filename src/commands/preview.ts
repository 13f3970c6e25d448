import { InputError } from "../io/input-error.js";
import { locateProject, repositoryOf } from "../io/read/location.js";
import type { Report } from "../reporters/report.js";
import { releasesOf } from "../rule/releases.js";
import type { Shipped } from "../tools/release-tool.js";
import { releaseToolFinder, type FoundTool } from "../tools/release-tools.js";
import { readBranch, type Branch, type BranchOptions } from "../tools/shared/branch.js";
import { NEXT } from "../versions/versioning.js";
import { cutProject, versionArgument } from "./steps/cut-project.js";
import { explainRefusal } from "./steps/explain-refusal.js";
import { guardProject } from "./steps/guard-project.js";
import { loadProject, type LoadedProject } from "./steps/load-project.js";
import { openProject, type OpenProject, type ProjectOptions } from "./steps/open-project.js";
import { eachPackage, joinReports, openSites } from "./steps/packages.js";

export interface PreviewOptions extends ProjectOptions, BranchOptions {
  /** The version to plan for. By default the one that the release tool would choose. */
  readonly release?: string | undefined;
}

/** Works out the coming version and notes as the release tool will, and plans the cut on them. Writes nothing. */
export async function preview({ release, subject, base, ...options }: PreviewOptions = {}): Promise<Report> {
  const sites = await openSites(options);
  const projects = await eachPackage(sites, (site) => openProject(options, site));
  const start = locateProject(options.cwd);
  const repository = await repositoryOf(start);
  if (repository?.head === undefined || repository.shallow) {
    const remedy = repository?.shallow
      ? "Fetch them: git fetch --unshallow --tags"
      : "Run it in a git clone that has commits.";
    throw new InputError(`preview needs the commits since the last release. ${remedy}`);
  }
  const branch = await readBranch(repository, { subject, base });
  const findTool = releaseToolFinder(start);
  const reports = await eachPackage(sites, async (site, index) =>
    previewProject(projects[index]!, await findTool(site.location.cwd), branch, release),
  );
  return joinReports(sites, reports, "Nothing was written.");
}

async function previewProject(
  opened: OpenProject,
  tool: FoundTool,
  branch: Branch,
  release: string | undefined,
): Promise<Report> {
  const { location, releases } = opened;
  const given = release === undefined ? undefined : versionArgument(opened, release, "--release");
  const loaded = await loadProject(opened);
  const shipped = shippedReleases(loaded, branch);
  const forecast = await tool.setup.foresee({ location, dir: tool.dir, releases, shipped, branch });
  const due =
    given ?? (forecast.version && untaken(loaded, versionArgument(opened, forecast.version, tool.name)));
  const version = due ?? untaken(loaded, releasesOf(loaded.project).nextMinor);
  if (version === NEXT)
    throw new InputError("preview cannot tell the coming version. Name it with --release.");

  const notes = await forecast.notes(version);
  const cut = await cutProject(opened, { version, notes, dryRun: true, missedByCommit: () => [] });
  if (due === undefined && cut.report.ok && cut.report.changes.length === 0) {
    const report = await guardProject(opened);
    return { ...report, summary: `No release is due. ${report.summary}` };
  }
  const report = cut.report.ok
    ? cut.report
    : await explainRefusal(cut.report, loaded, branch, notes === undefined ? undefined : forecast);
  const early = due === undefined ? [`Nothing triggers a release yet, so this plans for ${version}.`] : [];
  return { ...report, notes, notices: [...report.notices, ...early, ...(forecast.notices ?? [])] };
}

function shippedReleases({ releases: { tags, versions } }: LoadedProject, branch: Branch): Shipped[] {
  return versions.ascending(tags.keys()).flatMap((version) => {
    const tag = tags.get(version);
    return tag && branch.tags.has(tag.name) ? { version, commit: tag.commit } : [];
  });
}

/** A branch that is behind has not seen the newest tags. */
function untaken({ releases: { tags, versions } }: LoadedProject, version: string): string {
  let free = version;
  while (tags.has(free)) free = versions.nextMinor(free) ?? NEXT;
  return free;
}
