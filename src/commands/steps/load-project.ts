import type { ClaimQuery, History } from "../../claims/claim-query.js";
import { readClaims } from "../../claims/read-claims.js";
import { CONFIG_FILE } from "../../io/config/read-config.js";
import { readAncestry } from "../../io/git/graph.js";
import { headCommit } from "../../io/git/repository.js";
import { GitError } from "../../io/git/run.js";
import { InputError } from "../../io/input-error.js";
import type { Listing } from "../../io/read/listing.js";
import { committedVersion } from "../../releases/committed-version.js";
import type { Unproven } from "../../releases/project-releases.js";
import { WORK_TREE, type Project, type Timeline } from "../../rule/model.js";
import type { OpenProject } from "./open-project.js";

export interface LoadedProject extends OpenProject {
  /** Why git proved nothing, if so. */
  readonly unproven: Unproven | undefined;
  readonly project: Project;
  listing(): Promise<Listing>;
}

/** Reads the claims and their history: all that the rule needs. */
export async function loadProject(opened: OpenProject, cutting?: string): Promise<LoadedProject> {
  const { location, config, releases, table, repository, options } = opened;
  const timeline = await readTimeline(opened);
  let listed: Promise<Listing> | undefined;
  const listing = (): Promise<Listing> =>
    (listed ??= import("../../io/read/listing.js").then(({ listFiles }) => listFiles(location)));
  const query: Omit<ClaimQuery, "history"> = {
    location,
    config,
    releases,
    table,
    cutting,
    listing,
    onProgress: options.onProgress,
  };

  async function load(found: History | Unproven): Promise<LoadedProject> {
    const [history, unproven] = "commits" in found ? [found, undefined] : [undefined, found];
    if (unproven !== undefined && options.requireGit)
      throw new InputError(`--require-git is set, but ${unproven.reason}. ${unproven.remedy}`);
    const claims = await readClaims({ ...query, history });
    const isAncestor = history ? await ancestry(history) : () => false;
    return {
      ...opened,
      unproven,
      listing,
      project: { versions: releases.versions, timeline, isAncestor, ...claims },
    };
  }

  try {
    return await load(await findHistory(opened, timeline));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    // Half the tags would point at a wrong first release, so git tells all or nothing.
    const remedy =
      repository?.promisor === undefined
        ? "Fetch the tags again: git fetch --tags"
        : "Make the remote reachable, or clone without --filter.";
    return load({ reason: error.message, remedy });
  }
}

async function ancestry({ repository, commits }: History): Promise<Project["isAncestor"]> {
  const head = await headCommit(repository);
  const isAncestor = await readAncestry(
    repository,
    [...commits.map(({ commit }) => commit), head ?? []].flat(),
  );
  return (ancestor, descendant) => isAncestor(ancestor, descendant === WORK_TREE ? (head ?? "") : descendant);
}

async function readTimeline({
  location,
  releases: found,
  repository,
  table,
}: OpenProject): Promise<Timeline> {
  const { changelog, notes, tags, versionFile } = found;
  if (changelog === undefined && repository?.shallow) {
    throw new InputError(
      "With no changelog the releases are the tags, and a shallow clone may lack some. Fetch them: git fetch --unshallow --tags",
    );
  }
  const releases: Timeline["releases"] =
    changelog === undefined ? new Map([...tags.keys()].map((version) => [version, undefined])) : notes;
  const packageVersion = versionFile?.version;
  // With no tags at all, only a bump that is not committed yet tells a first release from tags that were not fetched.
  const awaitsTag =
    changelog === undefined &&
    table?.floors.some(({ since }) => since === packageVersion) &&
    repository !== undefined &&
    !releases.has(packageVersion ?? "") &&
    (releases.size > 0 || packageVersion !== (await committedVersion(location, versionFile)));
  return { releases, changelog, packageVersion, awaitingTag: awaitsTag ? packageVersion : undefined };
}

async function findHistory(
  { location, releases }: OpenProject,
  timeline: Timeline,
): Promise<History | Unproven> {
  const repository = await location.git;
  if (repository === undefined)
    return { reason: "this folder is not in a git repository", remedy: "Run it in a clone." };
  if (repository instanceof GitError)
    return {
      reason: `git did not run (${repository.message})`,
      remedy: `Make "git status" work in this folder.`,
    };
  if (repository.shallow) {
    return {
      reason: "this is a shallow clone",
      remedy: "Fetch the rest: git fetch --unshallow --tags (in GitHub Actions, fetch-depth: 0).",
    };
  }
  if (releases.doubt !== undefined) return releases.doubt;
  const { tags, versions, tagForms } = releases;
  const commits = versions
    .ascending([...tags.keys()].filter((version) => timeline.releases.has(version)))
    .map((version) => ({ version, commit: tags.get(version)?.commit ?? "" }));
  if (commits.length > 0) return { repository, commits };
  const other = [...repository.tags.keys()].findLast((name) => /\d\.\d/.test(name));
  if (tags.size === 0 && other !== undefined) {
    return {
      reason: `no tag has the form ${tagForms.join(" or ")}`,
      remedy: `If ${other} is one of this project's, set "tag" in ${CONFIG_FILE}. Otherwise: git fetch --tags`,
    };
  }
  if (timeline.releases.size === 0)
    return { reason: "no release is tagged yet", remedy: "If some are, fetch them: git fetch --tags" };
  return { reason: "no release has a tag in this clone", remedy: "Fetch them: git fetch --tags" };
}
