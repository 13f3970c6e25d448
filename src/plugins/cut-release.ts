import { resolve } from "node:path";
import { cutProject, versionArgument, type CutRequest } from "../commands/steps/cut-project.js";
import { guardProject } from "../commands/steps/guard-project.js";
import { openProject, type OpenProject } from "../commands/steps/open-project.js";
import { eachPackage, joinReports, openSites } from "../commands/steps/packages.js";
import { CONFIG_FILE } from "../io/config/read-config.js";
import { locateProject, pathFrom } from "../io/read/location.js";
import type { FileWrite } from "../io/write/write-files.js";
import { requireOk } from "../reporters/floors-error.js";
import { seenFrom, type Report } from "../reporters/report.js";

export interface PluginOptions {
  /** The project's folder, if it is not the one that the release tool runs in. */
  readonly cwd?: string;
  readonly requireGit?: boolean;
}

/** The release that a tool is making. */
export interface Release {
  readonly tool: string;
  /** The folder that the tool runs in. */
  readonly folder: string;
  readonly version: string;
  readonly tagName: string;
  readonly dryRun: boolean;
  /** Returns undefined where the project is only to be guarded. */
  request(project: OpenProject, version: string): Omit<CutRequest, "version" | "dryRun"> | undefined;
}

export interface ReleaseCut {
  readonly report: Report;
  readonly writes: readonly FileWrite[];
  /** The projects that were cut. */
  readonly projects: readonly OpenProject[];
  /** The top of the repository. */
  readonly root: string;
}

/** Cuts the project, or at a workspace's root each package that the tag releases. Throws on a refusal. */
export async function cutRelease(options: PluginOptions, release: Release): Promise<ReleaseCut> {
  const { tool, folder, tagName, dryRun } = release;
  const { cwd, root } = locateProject(resolve(folder, options.cwd ?? "."));
  const settings = { cwd, requireGit: options.requireGit };
  const sites = await openSites(settings);
  const projects: OpenProject[] = [];
  const results = await eachPackage(sites, async (site) => {
    const project = await openProject(settings, site);
    const isReleased = (site.dir ?? ".") === "." || project.releases.versionOfTag(tagName) !== undefined;
    const version = isReleased ? versionArgument(project, release.version, tool) : undefined;
    const request = version && release.request(project, version);
    if (!request) return { report: await guardProject(project), writes: [] };
    projects.push(project);
    return cutProject(project, { ...request, version, dryRun });
  });
  const report = joinReports(
    sites,
    results.map((result) => result.report),
  );
  const notices = [...report.notices, ...projects.flatMap((project) => tagNotice(project, release))];
  const fromTool = seenFrom({ ...report, notices }, pathFrom(folder, cwd) || undefined);
  return { report: requireOk(fromTool), writes: results.flatMap(({ writes }) => writes), projects, root };
}

/** Says so when the release tool's tag is one that the guard will never find. */
function tagNotice({ releases }: OpenProject, { tagName, version }: Release): string[] {
  if (!tagName.includes(version) || releases.versionOfTag(tagName) !== undefined) return [];
  const pattern = JSON.stringify(tagName.replace(version, "{version}"));
  return [`The guard will not take ${tagName} for a release's tag. Set "tag": ${pattern} in ${CONFIG_FILE}.`];
}
