import type { History } from "../../claims/claim-query.js";
import { CONFIG_FILE } from "../../io/config/read-config.js";
import type { Repository } from "../../io/git/repository.js";
import { GitError } from "../../io/git/run.js";
import type { Unproven } from "../../releases/project-releases.js";
import { reachedReleases } from "../../releases/reached.js";
import { findUntaggedRelease } from "../../releases/untagged-release.js";
import { WORK_TREE } from "../../rule/model.js";
import type { OpenProject } from "./open-project.js";

/** Why git proves less than it could. */
export interface Obstacle extends Unproven {
  /** `--require-git` fails on it. */
  readonly fetchHelps: boolean;
  /** Releases are hidden, so a cut could stamp a false value. */
  readonly blocksCut: boolean;
}

export interface FoundHistory {
  readonly history?: History | undefined;
  readonly obstacle?: Obstacle | undefined;
}

export async function readHistory(opened: OpenProject): Promise<FoundHistory> {
  const { location, releases } = opened;
  const repository = await location.git;
  const stop = (reason: string, remedy: string, blocksCut = false): FoundHistory => ({
    obstacle: { reason, remedy, fetchHelps: true, blocksCut },
  });
  if (repository === undefined) return stop("this folder is not in a git repository", "Run it in a clone.");
  if (repository instanceof GitError)
    return stop(`git did not run (${repository.message})`, `Make "git status" work in this folder.`);
  if (repository.shallow) {
    const remedy = "Fetch the rest: git fetch --unshallow --tags (in GitHub Actions, fetch-depth: 0).";
    return stop("this is a shallow clone", remedy, true);
  }
  if (releases.doubt !== undefined)
    return { obstacle: { ...releases.doubt, fetchHelps: false, blocksCut: true } };

  const { tags, versions } = releases;
  const untagged = await findUntaggedRelease(location, repository, releases);
  const obstacle = tags.size === 0 ? withoutTags(opened, repository, untagged?.version) : undefined;
  if (tags.size === 0 && untagged === undefined) return { obstacle };

  const commits = versions
    .ascending([...tags.keys(), ...(untagged ? [untagged.version] : [])])
    .map((version) => ({ version, commit: tags.get(version)?.commit ?? untagged?.commit ?? WORK_TREE }));
  const graph = await repository.graph();
  const { head = "", trunk } = repository;
  const tagged = commits.filter(({ version }) => tags.has(version));
  const reached = reachedReleases(tagged, head, graph, versions);
  const isAncestor = (ancestor: string, descendant: string): boolean =>
    ancestor === WORK_TREE
      ? descendant === WORK_TREE
      : graph.isAncestor(ancestor, descendant === WORK_TREE ? head : descendant);
  const newest = tagged.findLast(({ version }) => reached.has(version))?.version;
  return {
    obstacle,
    history: { repository, commits, reached, newest, untagged: untagged?.version, trunk, isAncestor },
  };
}

function withoutTags(
  { releases, location }: OpenProject,
  repository: Repository,
  untagged: string | undefined,
): Obstacle | undefined {
  const { notes, versionFile, tagForms } = releases;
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
