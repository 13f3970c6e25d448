import { resolve } from "node:path";
import { cutPackages, type NoCut } from "../commands/steps/cut/cut-packages.js";
import { versionArgument, type CutRequest } from "../commands/steps/cut/cut-project.js";
import { openPackages, type OpenProject } from "../commands/steps/load/open-project.js";
import { CONFIG_FILE } from "../io/config/read-config.js";
import { stageFiles } from "../io/git/commits.js";
import { locateFolders, pathFrom } from "../io/read/location.js";
import type { FileWrite } from "../io/write/write-files.js";
import { notice } from "../reporters/catalogue/notices.js";
import type { Notice } from "../reporters/notice.js";
import { FloorsError } from "../reporters/floors-error.js";
import { seenFrom, withNotices, type Report } from "../reporters/report.js";
import { findRunner } from "../tools/shared/package-manager.js";

export interface PluginOptions {
  /** The project's folder, if it is not the one that the release tool runs in. */
  readonly cwd?: string;
  readonly requireGit?: boolean;
}

/** The release that a tool is making. */
export interface PluginRelease {
  readonly tool: string;
  /** The folder that the tool runs in. */
  readonly folder: string;
  readonly version: string;
  /** The version of the release before this one. */
  readonly previous: string | undefined;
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
export async function cutRelease(options: PluginOptions, release: PluginRelease): Promise<ReleaseCut> {
  const { tool, folder, dryRun } = release;
  const place = resolve(folder, options.cwd ?? ".");
  const packages = await openPackages({ cwd: place, requireGit: options.requireGit });
  const { cwd, root } = locateFolders(place);
  const projects: OpenProject[] = [];
  const requestFor = (project: OpenProject): CutRequest | NoCut => {
    if (!isPartOf(release, project)) return { why: `${release.tagName} is not a tag of this package.` };
    const version = versionArgument(project, release.version, tool);
    const request = release.request(project, version);
    if (request === undefined) return { why: `${version} is released already.` };
    projects.push(project);
    return { ...request, version };
  };
  const { report, writes } = await cutPackages(packages, requestFor, { dryRun });
  const notices = projects.flatMap((project) => tagNotice(project, release));
  const fromTool = seenFrom(withNotices(report, notices), pathFrom(folder, cwd) || undefined);
  if (!report.ok) throw new FloorsError(fromTool, await findRunner(folder));
  return { report: fromTool, writes, projects, root };
}

/** A workspace's package goes out with the root when it shares the root's tags or, before its first, its version. */
function isPartOf(
  { tagName, version, previous }: PluginRelease,
  { dir = ".", releases }: OpenProject,
): boolean {
  if (dir === ".") return true;
  if (releases.versionOfTag(tagName) === undefined) return false;
  const bare = (form: string): string => form.replace("v{version}", "{version}");
  if (releases.tags.size > 0)
    return releases.tagForms.map(bare).includes(bare(tagName.replace(version, "{version}")));
  const own = releases.versionFile?.version;
  return own === undefined || own === version || own === previous || /^0\.0\.0(?:-|$)/.test(own);
}

/** Release tools stage only the folder that they run in, and a mirror may be above it. */
export async function stageOutside({ root, writes }: ReleaseCut, folder: string): Promise<void> {
  const outside = writes.filter(({ path }) => pathFrom(folder, path).startsWith("../"));
  await stageFiles(
    root,
    outside.map(({ path }) => pathFrom(root, path)),
  );
}

/** Says so when the release tool's tag is one that the guard will never find. */
function tagNotice({ releases }: OpenProject, { tagName, version }: PluginRelease): Notice[] {
  if (!tagName.includes(version) || releases.versionOfTag(tagName) !== undefined) return [];
  const pattern = tagName.replace(version, "{version}");
  return [notice("tag-unknown", { tag: tagName, pattern, config: CONFIG_FILE })];
}
