import { CONFIG_FILE } from "../../io/config/read-config.js";
import type { Repository } from "../../io/git/repository.js";
import { GitError } from "../../io/git/run.js";
import type { Location } from "../../io/read/location.js";
import type { Timeline } from "../../rule/timeline.js";
import type { ProjectReleases, Unproven } from "../project-releases.js";
import { buildTimeline, type Denials } from "./build-timeline.js";
import { readVersionHistory } from "./version-history.js";

/** Why git proves less than it could. */
export interface Obstacle extends Unproven {
  /** `--require-git` fails on it. */
  readonly fetchHelps: boolean;
  /** Releases are hidden, so a cut could stamp a false value. */
  readonly blocksCut: boolean;
}

export interface FoundTimeline {
  readonly timeline: Timeline;
  /** Absent where there is no whole history to read. */
  readonly repository?: Repository | undefined;
  readonly obstacle?: Obstacle | undefined;
}

const SIDE_BRANCH_ONLY: Obstacle = {
  reason: "this clone has a single branch, and cannot see the releases of the others",
  remedy: `Fetch them: git remote set-branches origin "*", then git fetch --tags`,
  fetchHelps: true,
  blocksCut: true,
};

export async function readTimeline(
  location: Location,
  releases: ProjectReleases,
  denials: Denials,
): Promise<FoundTimeline> {
  const repository = await location.git;
  const withoutGit = (): Timeline => buildTimeline(releases, undefined, denials);
  if (repository === undefined || repository instanceof GitError || repository.shallow)
    return { timeline: withoutGit(), obstacle: whyNoHistory(repository) };
  if (releases.doubt !== undefined)
    return {
      timeline: withoutGit(),
      repository,
      obstacle: { ...releases.doubt, fetchHelps: false, blocksCut: true },
    };

  const { head = "", trunk, branches: branchNames, isSideBranchOnly } = repository;
  const [graph, past] = await Promise.all([
    repository.graph(),
    readVersionHistory(location, repository, releases),
  ]);
  const timeline = buildTimeline(releases, { graph, head, trunk, branchNames, ...past }, denials);
  const obstacle =
    releases.tags.size === 0 ? withoutTags(location, releases, repository, timeline) : undefined;
  return { timeline, repository, obstacle: obstacle ?? (isSideBranchOnly ? SIDE_BRANCH_ONLY : undefined) };
}

/** For a folder that is in no repository, in one that git cannot open, or in a shallow clone. */
export function whyNoHistory(git: Awaited<Location["git"]>): Obstacle {
  const known = { fetchHelps: true, blocksCut: false };
  if (git === undefined)
    return { ...known, reason: "this folder is not in a git repository", remedy: "Run it in a clone." };
  if (git instanceof GitError)
    return {
      ...known,
      reason: `git did not run (${git.message})`,
      remedy: `Make "git status" work in this folder.`,
    };
  const remedy = "Fetch the rest: git fetch --unshallow --tags (in GitHub Actions, fetch-depth: 0).";
  return { reason: "this is a shallow clone", remedy, fetchHelps: true, blocksCut: true };
}

function withoutTags(
  location: Location,
  { notes, versionFile, tagForms }: ProjectReleases,
  repository: Repository,
  { facts: { untagged } }: Timeline,
): Obstacle | undefined {
  const listsEarlier = [...notes.keys()].some((version) => version !== versionFile?.version);
  const known = { fetchHelps: listsEarlier, blocksCut: false };
  if (untagged !== undefined && !listsEarlier) return undefined;
  const other = [...repository.tags.keys()].findLast((name) => /\d\.\d/.test(name));
  // In a package that lists no release, the other tags are most likely its siblings'.
  if (other !== undefined && (listsEarlier || location.cwd === location.root)) {
    const reason =
      tagForms.length > 0
        ? `no tag has the form ${tagForms.join(" or ")}`
        : "no tag looks like a release of this project";
    return {
      ...known,
      reason,
      remedy: `If ${other} is one of this project's, set "tag" in ${CONFIG_FILE}. Otherwise: git fetch --tags`,
    };
  }
  const orSetForm = other === undefined ? "" : `give their form as "tag" in ${CONFIG_FILE}, or `;
  return !listsEarlier
    ? {
        ...known,
        reason: "no release is tagged yet",
        remedy: `If some are, ${orSetForm}fetch them: git fetch --tags`,
      }
    : { ...known, reason: "no release has a tag in this clone", remedy: "Fetch them: git fetch --tags" };
}
