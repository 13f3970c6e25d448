import { currentBranch, firstCommitNamed, tagsReachedFrom } from "../../io/git/commits.js";
import type { Repository } from "../../io/git/repository.js";
import { InputError } from "../../io/input-error.js";

/** The work that is previewed, and where it is going. */
export interface Branch {
  readonly repository: Repository;
  /** The name of the branch that will be released. */
  readonly target: string;
  /** The commit that HEAD merges into, where that is known. */
  readonly base: string | undefined;
  /** The title of the squash commit that will replace the commits since `base`. */
  readonly title: string | undefined;
  /** The commits whose history will be released. */
  readonly tips: readonly string[];
  /** The names of the tags in that history. */
  readonly tags: ReadonlySet<string>;
}

export interface BranchOptions {
  /** The title of the squash commit that will replace this branch's commits. */
  readonly subject?: string | undefined;
  /** The branch that this one merges into. */
  readonly base?: string | undefined;
}

const USUAL_BASES = ["main", "master"];

export async function readBranch(repository: Repository, options: BranchOptions): Promise<Branch> {
  // CI hands over an empty title and an empty base on a push.
  const title = options.subject?.replace(/\s+/g, " ").trim() || undefined;
  const given = options.base || undefined;
  const current = await currentBranch(repository);
  const names = given === undefined ? baseNames(title !== undefined, current) : [given];
  const base = await firstCommitNamed(repository, names);
  if (base === undefined && given !== undefined)
    throw new InputError(`--base ${JSON.stringify(given)} is not a branch or commit in this clone.`);
  if (base === undefined && title !== undefined && !USUAL_BASES.includes(current)) {
    throw new InputError(
      "--subject replaces this branch's commits, but the branch it merges into was not found. Name it with --base.",
    );
  }
  const tips = ["HEAD", base?.commit ?? []].flat();
  const target = base?.name.replace(/^(?:refs\/(?:heads|remotes)\/)?(?:origin\/)?/, "") ?? current;
  return {
    repository,
    target,
    base: base?.commit,
    title,
    tips,
    tags: await tagsReachedFrom(repository, tips),
  };
}

/** Only a squash is worth a guess at the base. */
function baseNames(isSquash: boolean, current: string): string[] {
  const { GITHUB_BASE_REF, CI_MERGE_REQUEST_TARGET_BRANCH_NAME, CI_MERGE_REQUEST_DIFF_BASE_SHA } =
    process.env;
  const bothRefs = (name: string | undefined): string[] => (name ? [`origin/${name}`, name] : []);
  return [
    ...[GITHUB_BASE_REF, CI_MERGE_REQUEST_TARGET_BRANCH_NAME].flatMap(bothRefs),
    ...(CI_MERGE_REQUEST_DIFF_BASE_SHA ? [CI_MERGE_REQUEST_DIFF_BASE_SHA] : []),
    ...(isSquash && !USUAL_BASES.includes(current) ? ["origin/HEAD", ...USUAL_BASES.flatMap(bothRefs)] : []),
  ];
}
