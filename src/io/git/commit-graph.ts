import { records, runGit } from "./run.js";

/** The history of HEAD and of every tag. */
export interface CommitGraph {
  /** Each commit's parents. Children come before their parents. */
  readonly parents: ReadonlyMap<string, readonly string[]>;
  /** A commit counts as its own ancestor. */
  isAncestor(ancestor: string, descendant: string): boolean;
  /** For every commit, the newest one that it shares with the history of `tip`. */
  forkPoints(tip: string): (commit: string) => string | undefined;
}

export async function readCommitGraph(root: string, head: string | undefined): Promise<CommitGraph> {
  const tips = head === undefined ? ["--tags"] : ["--tags", head];
  const lines = records(await runGit(root, ["rev-list", "--parents", "--topo-order", ...tips, "--"]));
  const parents = new Map<string, string[]>();
  const places = new Map<string, number>();
  for (const line of lines) {
    const [commit = "", ...rest] = line.split(" ");
    places.set(commit, parents.size);
    parents.set(commit, rest);
  }
  const commits = [...parents.keys()];
  const parentPlaces = commits.map(
    (commit) => parents.get(commit)?.flatMap((id) => places.get(id) ?? []) ?? [],
  );
  const reachedFrom = new Map<string, Uint8Array>();
  const forksFrom = new Map<string, Int32Array>();

  function reached(tip: string): Uint8Array {
    let marks = reachedFrom.get(tip);
    if (marks !== undefined) return marks;
    marks = new Uint8Array(commits.length);
    const start = places.get(tip) ?? commits.length;
    marks[start] = 1;
    for (let at = start; at < commits.length; at++)
      if (marks[at]) for (const parent of parentPlaces[at] ?? []) marks[parent] = 1;
    reachedFrom.set(tip, marks);
    return marks;
  }

  function forks(tip: string): Int32Array {
    let found = forksFrom.get(tip);
    if (found !== undefined) return found;
    const shared = reached(tip);
    found = new Int32Array(commits.length).fill(commits.length);
    for (let at = commits.length - 1; at >= 0; at--) {
      if (shared[at]) found[at] = at;
      else for (const parent of parentPlaces[at] ?? []) found[at] = Math.min(found[at]!, found[parent]!);
    }
    forksFrom.set(tip, found);
    return found;
  }

  return {
    parents,
    isAncestor: (ancestor, descendant) => reached(descendant)[places.get(ancestor) ?? -1] === 1,
    forkPoints: (tip) => (commit) => commits[forks(tip)[places.get(commit) ?? -1] ?? -1],
  };
}
