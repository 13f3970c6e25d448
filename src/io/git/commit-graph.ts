import { records, runGit } from "./run.js";

/** The history of HEAD, of the default branch and of every tag. */
export interface CommitGraph {
  /** Each commit's parents. Children come before their parents. */
  readonly parents: ReadonlyMap<string, readonly string[]>;
  /** When it was committed, in seconds. */
  timeOf(this: void, commit: string): number;
  /** A commit counts as its own ancestor. */
  isAncestor(ancestor: string, descendant: string): boolean;
  /** The commits that the newer of some pair has and the older lacks, children first. */
  between(pairs: readonly (readonly [older: string, newer: string])[]): string[];
  /** For every commit, the newest one that it shares with the history of `tip`. */
  forkPoints(tip: string): (commit: string) => string | undefined;
}

export async function readCommitGraph(root: string, tips: readonly string[]): Promise<CommitGraph> {
  const list = ["rev-list", "--timestamp", "--parents", "--topo-order", "--tags", ...tips, "--"];
  return commitGraph(records(await runGit(root, list)));
}

/** Takes a line for each commit, children first, with its time, its id and its parents. */
export function commitGraph(lines: readonly string[]): CommitGraph {
  const commits = lines.map((line) => {
    const start = line.indexOf(" ") + 1;
    return line.slice(start, (line.indexOf(" ", start) + 1 || line.length + 1) - 1);
  });
  const places = new Map<string, number>();
  for (let place = 0; place < commits.length; place++) places.set(commits[place]!, place);
  const parentsAt = (place: number): string[] => lines[place]!.split(" ").slice(2);
  // Most commits have the next line as their only parent, which takes no list and no look-up.
  const parentPlaces = lines.map((line, place) =>
    line.length - line.indexOf(" ") === 2 * commits[place]!.length + 2 &&
    line.slice(-commits[place]!.length) === commits[place + 1]
      ? undefined
      : parentsAt(place).map((id) => places.get(id) ?? commits.length),
  );
  let parents: CommitGraph["parents"] | undefined;
  const walks = new Map<number, { readonly marks: Uint8Array; next: number }>();
  const forksFrom = new Map<string, Int32Array>();

  /** Marks a tip's ancestors as far as `end`. Most questions are about a near one, so the walk goes no further. */
  function ancestors(tip: number, end: number): Uint8Array {
    const walk = walks.get(tip) ?? { marks: new Uint8Array(commits.length).fill(1, tip, tip + 1), next: tip };
    walks.set(tip, walk);
    const { marks } = walk;
    for (let at = walk.next; at < end; at++) {
      if (marks[at] === 0) continue;
      const its = parentPlaces[at];
      if (its === undefined) marks[at + 1] = 1;
      else for (const parent of its) marks[parent] = 1;
    }
    walk.next = Math.max(walk.next, end);
    return marks;
  }

  function forks(tip: string): Int32Array {
    let found = forksFrom.get(tip);
    if (found !== undefined) return found;
    const shared = ancestors(places.get(tip) ?? commits.length, commits.length);
    found = new Int32Array(commits.length + 1).fill(commits.length);
    for (let at = commits.length - 1; at >= 0; at--) {
      if (shared[at]) found[at] = at;
      else
        for (const parent of parentPlaces[at] ?? [at + 1]) found[at] = Math.min(found[at]!, found[parent]!);
    }
    forksFrom.set(tip, found);
    return found;
  }

  return {
    get parents() {
      return (parents ??= new Map(commits.map((commit, place) => [commit, parentsAt(place)])));
    },
    timeOf: (commit) => Number.parseInt(lines[places.get(commit) ?? -1] ?? "0"),
    isAncestor(ancestor, descendant) {
      const [older, newer] = [places.get(ancestor), places.get(descendant)];
      return (
        older !== undefined && newer !== undefined && older >= newer && ancestors(newer, older)[older] === 1
      );
    },
    between(pairs) {
      const historyOf = (tip: string): Uint8Array =>
        ancestors(places.get(tip) ?? commits.length, commits.length);
      const marks = pairs.map(([older, newer]) => [historyOf(older), historyOf(newer)] as const);
      return commits.filter((_commit, at) => marks.some((pair) => pair[0][at] === 0 && pair[1][at] === 1));
    },
    forkPoints: (tip) => (commit) => commits[forks(tip)[places.get(commit) ?? -1] ?? -1],
  };
}
