import { commitsSince, currentBranch, firstCommitNamed, type Commit } from "../../io/git/commits.js";
import type { Repository } from "../../io/git/repository.js";
import { InputError } from "../../io/input-error.js";

export interface Squash {
  readonly subject: string;
  /** The branch that the pull request goes into. */
  readonly base: string | undefined;
}

export interface ComingCommits {
  /** What the next release will be rendered from. */
  readonly commits: readonly Commit[];
  /** The branch's commits, whose subjects the squash throws away. */
  readonly squashed: readonly Commit[];
}

/** The squash commit does not exist yet. */
export const NO_HASH = "0".repeat(40);

export async function comingCommits(
  repository: Repository,
  released: readonly string[],
  paths: readonly string[],
  squash: Squash | undefined,
): Promise<ComingCommits> {
  const unreleased = await commitsSince(repository, released, paths);
  if (squash === undefined) return { commits: unreleased, squashed: [] };
  const squashed = await commitsSince(
    repository,
    [...released, await baseCommit(repository, squash.base)],
    paths,
  );
  const gone = new Set(squashed.map(({ hash }) => hash));
  const title = {
    hash: NO_HASH,
    date: new Date().toISOString(),
    message: squash.subject.replace(/\s+/g, " ").trim(),
  };
  return { commits: [title, ...unreleased.filter(({ hash }) => !gone.has(hash))], squashed };
}

const USUAL_BASES = ["main", "master"];

async function baseCommit(repository: Repository, given: string | undefined): Promise<string> {
  const { GITHUB_BASE_REF, CI_MERGE_REQUEST_TARGET_BRANCH_NAME, CI_MERGE_REQUEST_DIFF_BASE_SHA } =
    process.env;
  const targets = [GITHUB_BASE_REF, CI_MERGE_REQUEST_TARGET_BRANCH_NAME].flatMap((name) =>
    name ? [`origin/${name}`, name] : [],
  );
  const branch = await currentBranch(repository);
  const usual = USUAL_BASES.includes(branch)
    ? ["HEAD"]
    : ["origin/HEAD", ...USUAL_BASES.flatMap((name) => [`origin/${name}`, name])];
  const names =
    given === undefined ? [...targets, CI_MERGE_REQUEST_DIFF_BASE_SHA ?? [], ...usual].flat() : [given];
  const commit = await firstCommitNamed(repository, names);
  if (commit !== undefined) return commit;
  throw new InputError(
    given === undefined
      ? "--subject replaces this branch's commits, but the branch it merges into was not found. Name it with --base."
      : `--base ${JSON.stringify(given)} is not a branch or commit in this clone.`,
  );
}
