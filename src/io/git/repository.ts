import { GitError, records, runGit } from "./run.js";

export interface Repository {
  /** The top of the work tree. */
  readonly root: string;
  readonly shallow: boolean;
  /** The remote that holds what a partial clone left out. */
  readonly promisor: string | undefined;
  /** Tag name to commit, with annotated tags peeled. */
  readonly tags: ReadonlyMap<string, string>;
}

/** The repository whose work tree starts at `root`, or what git said against it. */
export async function openRepository(root: string): Promise<Repository | GitError> {
  // One key that is always there: simple-git waits 50 ms on a call with no output.
  const keys = String.raw`^(core\.repositoryformatversion|extensions\.partialclone|remote\..*\.promisor)$`;
  try {
    const [shallow, refs, config] = await Promise.all([
      runGit(root, ["rev-parse", "--is-shallow-repository"]),
      runGit(root, ["show-ref", "--tags", "--dereference"], { mayFindNothing: true }),
      runGit(root, ["config", "--get-regexp", keys], { mayFindNothing: true }),
    ]);
    const promisor = /^remote\.(.+)\.promisor true$|^extensions\.partialclone (.+)$/m.exec(config);
    return {
      root,
      shallow: shallow.trim() === "true",
      promisor: promisor?.[1] ?? promisor?.[2],
      tags: tagsOf(refs),
    };
  } catch (error) {
    if (error instanceof GitError) return error;
    throw error;
  }
}

function tagsOf(refs: string): Map<string, string> {
  const tags = new Map<string, string>();
  for (const ref of records(refs)) {
    const gap = ref.indexOf(" ");
    // The peeled line follows its tag's own, and replaces it.
    tags.set(ref.slice(gap + " refs/tags/".length, ref.endsWith("^{}") ? -3 : undefined), ref.slice(0, gap));
  }
  return tags;
}

/** Absent before the first commit. */
export async function headCommit({ root }: Repository): Promise<string | undefined> {
  const head = await runGit(root, ["rev-parse", "--quiet", "--verify", "HEAD"], { mayFindNothing: true });
  return head.trim() || undefined;
}

/** Windows takes no longer command line than about 32,000 characters. */
const LONGEST_PATH_LIST = 16_000;

/** Every file that git does not ignore, by its path from the root, and whether it is tracked. `wanted` only saves time. */
export async function listWorkTree(
  { root }: Repository,
  wanted: readonly string[] = [],
): Promise<Map<string, boolean>> {
  const only = wanted.join(" ").length > LONGEST_PATH_LIST ? [] : wanted;
  const list = ["ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", "--", ...only];
  const entries = records(await runGit(root, list), "\0");
  return new Map(entries.map((entry) => [entry.slice(2), !entry.startsWith("?")]));
}
