import { records, runGit } from "./run.js";

/** The history of HEAD, of the default branch and of every tag. */
export interface CommitGraph {
  /** Each commit's parents. Children come before their parents. */
  readonly parents: ReadonlyMap<string, readonly string[]>;
  /** When it was committed, in seconds. */
  timeOf(this: void, commit: string): number;
  /** A commit counts as its own ancestor. */
  isAncestor(ancestor: string, descendant: string): boolean;
  /** For every commit, the newest one that it shares with the history of `tip`. */
  forkPoints(tip: string): (commit: string) => string | undefined;
}

export async function readCommitGraph(root: string, tips: readonly string[]): Promise<CommitGraph> {
  const list = ["rev-list", "--timestamp", "--parents", "--topo-order", "--tags", ...tips, "--"];
  return commitGraph(records(await runGit(root, list)).map((line) => line.split(" ")));
}

/** Takes each commit's time, id and parents, children first. */
export function commitGraph(rows: readonly (readonly string[])[]): CommitGraph {
  const commits = rows.map(([, commit = ""]) => commit);
  const places = new Map(commits.map((commit, place) => [commit, place]));
  const parents = new Map(rows.map((row) => [row[1] ?? "", row.slice(2)]));
  const parentPlaces = [...parents.values()].map((ids) => ids.map((id) => places.get(id) ?? commits.length));
  const walks = new Map<number, { readonly marks: Uint8Array; next: number }>();
  const forksFrom = new Map<string, Int32Array>();

  /** Marks a tip's ancestors as far as `end`. Most questions are about a near one, so the walk goes no further. */
  function ancestors(tip: number, end: number): Uint8Array {
    const walk = walks.get(tip) ?? { marks: new Uint8Array(commits.length).fill(1, tip, tip + 1), next: tip };
    walks.set(tip, walk);
    for (; walk.next < end; walk.next++)
      if (walk.marks[walk.next]) for (const parent of parentPlaces[walk.next] ?? []) walk.marks[parent] = 1;
    return walk.marks;
  }

  function forks(tip: string): Int32Array {
    let found = forksFrom.get(tip);
    if (found !== undefined) return found;
    const shared = ancestors(places.get(tip) ?? commits.length, commits.length);
    found = new Int32Array(commits.length + 1).fill(commits.length);
    for (let at = commits.length - 1; at >= 0; at--) {
      if (shared[at]) found[at] = at;
      else for (const parent of parentPlaces[at] ?? []) found[at] = Math.min(found[at]!, found[parent]!);
    }
    forksFrom.set(tip, found);
    return found;
  }

  return {
    parents,
    timeOf: (commit) => Number(rows[places.get(commit) ?? -1]?.[0] ?? 0),
    isAncestor(ancestor, descendant) {
      const [older, newer] = [places.get(ancestor), places.get(descendant)];
      return (
        older !== undefined && newer !== undefined && older >= newer && ancestors(newer, older)[older] === 1
      );
    },
    forkPoints: (tip) => (commit) => commits[forks(tip)[places.get(commit) ?? -1] ?? -1],
  };
}
