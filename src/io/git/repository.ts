import { readCommitGraph, type CommitGraph } from "./commit-graph.js";
import { GitError, records, runGit } from "./run.js";

export interface Repository {
  /** The top of the work tree. */
  readonly root: string;
  readonly shallow: boolean;
  /** The remote that has what a partial clone left out. */
  readonly promisor: string | undefined;
  /** Tag name to commit, with annotated tags peeled. */
  readonly tags: ReadonlyMap<string, string>;
  /** Absent before the first commit. */
  readonly head: string | undefined;
  /** The tip of the default branch, where this clone has it. */
  readonly trunk: string | undefined;
  /** The names of the local and remote branches. */
  readonly branches: readonly string[];
  /** It was cloned with one branch, which is not the default one, so the other lines are out of sight. */
  readonly isSideBranchOnly: boolean;
  /** Read on first use, and once for all the packages of a workspace. */
  graph(): Promise<CommitGraph>;
}

const TRUNK_REFS = [
  "remotes/origin/HEAD",
  "remotes/origin/main",
  "remotes/origin/master",
  "heads/main",
  "heads/master",
];

/** The repository whose work tree starts at `root`, or what git said against it. */
export async function openRepository(root: string): Promise<Repository | GitError> {
  // One key that is always there: simple-git waits 50 ms on a call with no output.
  const keys = String.raw`^(core\.repositoryformatversion|extensions\.partialclone|remote\..*\.(promisor|fetch))$`;
  try {
    const [shallow, refs, config] = await Promise.all([
      runGit(root, ["rev-parse", "--is-shallow-repository"]),
      runGit(root, ["show-ref", "--head", "--dereference"], { mayFindNothing: true }),
      runGit(root, ["config", "--get-regexp", keys], { mayFindNothing: true }),
    ]);
    const promisor = /^remote\.(.+)\.promisor true$|^extensions\.partialclone (.+)$/m.exec(config);
    const { tags, others } = parseRefs(refs);
    const head = others.get("HEAD");
    const trunk = TRUNK_REFS.map((name) => others.get(`refs/${name}`)).find(Boolean);
    const refspecs = config.match(/^remote\..+\.fetch .*/gm) ?? [];
    let graph: Promise<CommitGraph> | undefined;
    return {
      root,
      shallow: shallow.trim() === "true",
      promisor: promisor?.[1] ?? promisor?.[2],
      tags,
      head,
      trunk,
      branches: [...others.keys()].filter((name) => /^refs\/(?:heads|remotes)\//.test(name)),
      isSideBranchOnly:
        trunk === undefined && refspecs.length > 0 && !refspecs.some((refspec) => refspec.includes("*")),
      graph: () => (graph ??= readCommitGraph(root, [head ?? [], trunk ?? []].flat())),
    };
  } catch (error) {
    if (error instanceof GitError) return error;
    throw error;
  }
}

function parseRefs(refs: string): Record<"tags" | "others", Map<string, string>> {
  const tags = new Map<string, string>();
  const others = new Map<string, string>();
  for (const ref of records(refs)) {
    const gap = ref.indexOf(" ");
    const [id, name] = [ref.slice(0, gap), ref.slice(gap + 1)];
    // The peeled line follows its tag's own, and replaces it.
    if (name.startsWith("refs/tags/"))
      tags.set(name.slice("refs/tags/".length, name.endsWith("^{}") ? -3 : undefined), id);
    else others.set(name, id);
  }
  return { tags, others };
}

export async function unmergedFiles({ root }: Repository): Promise<string[]> {
  const entries = records(await runGit(root, ["ls-files", "-z", "--unmerged"]), "\0");
  return entries.map((entry) => entry.slice(entry.indexOf("\t") + 1));
}
