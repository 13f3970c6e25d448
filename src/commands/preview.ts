import { InputError } from "../io/input-error.js";
import { locateProject, repositoryOf } from "../io/read/location.js";
import type { Report } from "../reporters/report.js";
import { releaseToolFinder } from "../tools/release-tools.js";
import { readBranch, type BranchOptions } from "../tools/shared/branch.js";
import { versionArgument } from "./steps/cut/cut-project.js";
import { openPackages, type OpenProject, type ProjectOptions } from "./steps/load/open-project.js";
import { eachPackage, joinReports } from "./steps/load/packages.js";
import { comingRelease, previewProject } from "./steps/preview/preview-project.js";
import { withSiblingReleases } from "./steps/cut/sibling-releases.js";

export interface PreviewOptions extends ProjectOptions, BranchOptions {
  /** The version to plan for. By default the one that the release tool would choose. */
  readonly release?: string | undefined;
}

/** Works out the coming version and notes as the release tool will, and plans the cut on them. Writes nothing. */
export async function preview({ release, subject, base, ...options }: PreviewOptions = {}): Promise<Report> {
  const packages = await openPackages(options);
  if (release !== undefined && !packages.some(takesRelease))
    throw new InputError("Each package here has its own versions. Name the one for --release with --cwd.");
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
  const tools = await Promise.all(packages.map(({ location }) => findTool(location.cwd)));
  const linked = withSiblingReleases(packages, async (sibling) =>
    comingRelease(sibling, await findTool(sibling.location.cwd), branch),
  );
  const reports = await eachPackage(linked, async (opened, index) => {
    const given =
      release !== undefined && takesRelease(opened)
        ? versionArgument(opened, release, "--release")
        : undefined;
    return previewProject(opened, tools[index]!, branch, given);
  });
  return joinReports(packages, reports, "Nothing was written.");
}

/** At a workspace's root, `--release` is for the root and the packages that share its tags or its version. */
function takesRelease({ dir = ".", releases: { tagForms, versionFile } }: OpenProject): boolean {
  const sharesVersion = versionFile?.file.startsWith("../") && !versionFile.file.endsWith(".json");
  return dir === "." || sharesVersion || tagForms.some((form) => /^v?\{version\}$/.test(form));
}
