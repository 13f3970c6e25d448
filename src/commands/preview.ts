import { blameLines } from "../io/git/blame.js";
import { headCommit, type Repository } from "../io/git/repository.js";
import { GitError } from "../io/git/run.js";
import { InputError } from "../io/input-error.js";
import { comingCommits, type ComingCommits } from "../tools/notes/coming-commits.js";
import { explainMissing } from "../tools/notes/explain-missing.js";
import { notesSettings } from "../tools/notes/notes-settings.js";
import { renderNotes } from "../tools/notes/render-notes.js";
import { loadProject, type LoadedProject, type ProjectOptions } from "./steps/load-project.js";
import { readPackageJson } from "../io/read/package-json.js";
import { findReleaseTool } from "../tools/release-tool.js";
import { pathFrom, rootPath } from "../io/read/location.js";
import { count, type Report } from "../reporters/report.js";
import type { Finding } from "../rule/finding.js";
import { releasesOf } from "../rule/releases.js";
import { nextMinorAfter } from "../versions/order.js";
import { cutLoaded, previousVersion, versionArgument } from "./cut.js";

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
  const given = release === undefined ? undefined : versionArgument(release, "--release");
  const loaded = await loadProject(options);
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
  const released = [...loaded.tags.values()].map(({ commit }) => commit);
  // CI hands over an empty title on a push.
  const coming = await comingCommits(
    repository,
    released,
    paths,
    subject?.trim() ? { subject, base } : undefined,
  );
  const notes = await renderNotes(location.cwd, settings, version, coming.commits);

  const previous = await previousVersion(loaded);
  const { report } = await cutLoaded(loaded, {
    version,
    notes,
    previous,
    dryRun: true,
    missedByCommit: () => [],
  });
  const findings: Finding[] = [];
  for (const finding of report.findings) findings.push(await explained(finding, loaded, repository, coming));
  const refused = `A release of ${version} would be refused: ${count(findings.length, "problem")}.`;
  const notices = [...report.notices, settings.notice ?? []].flat();
  return { ...report, findings, notes, notices, summary: report.ok ? report.summary : refused };
}

function comingVersion({ facts, tags }: LoadedProject): string {
  let version = releasesOf(facts.timeline).nextMinor;
  // A branch that is behind has a changelog without the newest tags.
  while (tags.has(version)) version = nextMinorAfter(version);
  return version;
}

async function explained(
  finding: Finding,
  { facts }: LoadedProject,
  repository: Repository,
  coming: ComingCommits,
): Promise<Finding> {
  const floor = facts.floors.find(({ name }) => name === finding.floor);
  if (finding.code !== "keyword-missing" || floor === undefined || facts.timeline.releases.has(floor.since))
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
  return { ...finding, message: `${finding.message}\n${message}`, fix };
}
