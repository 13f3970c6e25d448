import { blameLines } from "../io/git/blame.js";
import { headCommit, type Repository } from "../io/git/repository.js";
import { GitError } from "../io/git/run.js";
import { InputError } from "../io/input-error.js";
import { pathFrom, rootPath } from "../io/read/location.js";
import { readPackageJson } from "../io/read/package-json.js";
import type { Finding } from "../reporters/finding.js";
import { count, type Report } from "../reporters/report.js";
import { releasesOf } from "../rule/releases.js";
import { comingCommits, type ComingCommits } from "../tools/notes/coming-commits.js";
import { explainMissing } from "../reporters/catalogue/explain-missing.js";
import { notesSettings } from "../tools/notes/notes-settings.js";
import { renderNotes } from "../tools/notes/render-notes.js";
import { findReleaseTool } from "../tools/release-tool.js";
import { NEXT } from "../versions/versioning.js";
import { cutProject, versionArgument } from "./steps/cut-project.js";
import { loadProject, type LoadedProject } from "./steps/load-project.js";
import { openProject, type ProjectOptions } from "./steps/open-project.js";

export interface PreviewOptions extends ProjectOptions {
  /** The version to plan for. By default the next minor. */
  readonly release?: string | undefined;
  /** The title of the squash commit that will replace this branch's commits. */
  readonly subject?: string | undefined;
  /** The branch that this one merges into. */
  readonly base?: string | undefined;
}

/** Renders the coming notes and plans the cut on them. Writes nothing. */
export async function preview({ release, subject, base, ...options }: PreviewOptions = {}): Promise<Report> {
  const opened = await openProject(options);
  const given = release === undefined ? undefined : versionArgument(opened, release, "--release");
  const loaded = await loadProject(opened);
  const { location, repository } = loaded;
  if (repository === undefined || repository.shallow || (await headCommit(repository)) === undefined) {
    const remedy = repository?.shallow
      ? "Fetch them: git fetch --unshallow --tags"
      : "Run it in a git clone that has commits.";
    throw new InputError(`preview needs the commits since the last release. ${remedy}`);
  }
  const version = given ?? comingVersion(loaded);
  const settings = notesSettings(await findReleaseTool(location, await readPackageJson(location)));
  const paths = (settings.paths ?? ["."])
    .map((path) => rootPath(location, path))
    .filter((path) => path !== "");
  const released = [...loaded.releases.tags.values()].map(({ commit }) => commit);
  // CI hands over an empty title on a push.
  const coming = await comingCommits(
    repository,
    released,
    paths,
    subject?.trim() ? { subject, base } : undefined,
  );
  const notes = await renderNotes(location.cwd, settings, version, coming.commits);

  const { report } = await cutProject(opened, {
    version,
    notes,
    dryRun: true,
    missedByCommit: () => [],
  });
  const findings: Finding[] = [];
  for (const finding of report.findings) findings.push(await explained(finding, loaded, repository, coming));
  const refused = `A release of ${version} would be refused: ${count(findings.length, "problem")}.`;
  const notices = [...report.notices, settings.notice ?? []].flat();
  return { ...report, findings, notes, notices, summary: report.ok ? report.summary : refused };
}

function comingVersion({ project, releases: { tags, versions } }: LoadedProject): string {
  let version = releasesOf(project).nextMinor;
  // A branch that is behind has a changelog without the newest tags.
  while (tags.has(version)) version = versions.nextMinor(version) ?? NEXT;
  return version;
}

async function explained(
  finding: Finding,
  { project }: LoadedProject,
  repository: Repository,
  coming: ComingCommits,
): Promise<Finding> {
  const floor = project.floors.find(({ name }) => name === finding.floor);
  if (finding.code !== "keyword-missing" || floor === undefined || project.timeline.releases.has(floor.since))
    return finding;
  const blamed = await blameLines(repository, pathFrom(repository.root, floor.at.source.path), [
    finding.line,
  ]).catch((error: unknown) => {
    // A table that is not committed yet has no commit to name.
    if (error instanceof GitError) return undefined;
    throw error;
  });
  const origin = coming.commits.find(({ hash }) => hash === blamed?.get(finding.line));
  const { message, fix } = explainMissing(floor.keywords, coming, origin);
  return { ...finding, message: `${finding.message}\n${message}`, fix, command: undefined };
}
