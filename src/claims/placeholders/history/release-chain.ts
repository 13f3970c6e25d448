import type { CommitGraph } from "../../../io/git/commit-graph.js";
import { WORK_TREE } from "../../../rule/timeline.js";
import type { ReleaseCommit } from "../../readable-releases.js";
import type { Versioning } from "../../../versions/versioning.js";

/** The part of HEAD's history that one release was the first to ship. */
export interface Link extends ReleaseCommit {
  /** The release itself, where it was tagged on a branch that was never merged back. `commit` is then the fork. */
  readonly offshoot?: ReleaseCommit | undefined;
}

/**
 * The releases of HEAD's own line, newest first. A maintenance release has only commits that an earlier release
 * shipped, besides its own, so it is left out.
 */
export function releaseChain(
  graph: CommitGraph,
  head: string,
  ascending: readonly ReleaseCommit[],
  versions: Versioning,
): Link[] {
  const rankOf = new Map<string, number>();
  for (const [rank, { commit }] of ascending.entries())
    if (commit !== WORK_TREE)
      visit(graph, [commit], (next) => !rankOf.has(next) && Boolean(rankOf.set(next, rank)));
  const lastLeadingTo = new Map(ascending.map((release) => [versions.stableOf(release.version), release]));

  const chain: Link[] = ascending.filter(({ commit }) => commit === WORK_TREE);
  let commit = rankOf.has(head) ? head : newestBefore(graph, head, rankOf);
  for (; commit !== undefined; commit = newestBefore(graph, commit, rankOf)) {
    const version = ascending[rankOf.get(commit) ?? 0]?.version ?? "";
    const last = lastLeadingTo.get(versions.stableOf(version));
    lastLeadingTo.delete(versions.stableOf(version));
    const isMerged = last === undefined || last.commit === WORK_TREE || graph.isAncestor(last.commit, head);
    chain.push({ version, commit, offshoot: isMerged ? undefined : last });
  }
  return chain;
}

/** The newest ancestor in the highest release that came before a commit's own. */
function newestBefore(
  graph: CommitGraph,
  start: string,
  rankOf: ReadonlyMap<string, number>,
): string | undefined {
  const own = new Set<string>();
  const edge = new Set<string>();
  visit(graph, [start], (commit) => {
    if (rankOf.get(commit) !== rankOf.get(start)) return !edge.add(commit);
    return !own.has(commit) && Boolean(own.add(commit));
  });
  const highest = [...edge].reduce((rank, commit) => Math.max(rank, rankOf.get(commit) ?? 0), 0);
  const tips = [...edge].filter((commit) => rankOf.get(commit) === highest);
  if (tips.length < 2) return tips[0];
  const older = new Set<string>();
  const parents = tips.flatMap((tip) => graph.parents.get(tip) ?? []);
  visit(
    graph,
    parents,
    (commit) => rankOf.get(commit) === highest && !older.has(commit) && Boolean(older.add(commit)),
  );
  return tips.find((tip) => !older.has(tip));
}

/** Visits commits and their ancestors, and goes past a commit only when `enter` returns true. */
function visit({ parents }: CommitGraph, tips: readonly string[], enter: (commit: string) => boolean): void {
  const waiting = [...tips];
  for (let commit = waiting.pop(); commit !== undefined; commit = waiting.pop())
    if (enter(commit)) waiting.push(...(parents.get(commit) ?? []));
}

/** The commits that lead from one to a later one, newest first. At a merge it keeps to a parent that has `older`. */
export function commitsBetween(
  graph: CommitGraph,
  head: string,
  newer: string,
  older: string | undefined,
): string[] {
  if (older === WORK_TREE) return [];
  const descendants = new Set([older]);
  const later: [string, readonly string[]][] = [];
  for (const entry of graph.parents) {
    if (entry[0] === older) break;
    later.push(entry);
  }
  for (const [commit, parents] of later.reverse())
    if (parents.some((parent) => descendants.has(parent))) descendants.add(commit);
  const parentOf = (commit: string): string | undefined =>
    graph.parents.get(commit)?.find((parent) => older === undefined || descendants.has(parent));
  const path: string[] = [];
  for (
    let commit = newer === WORK_TREE ? head : parentOf(newer);
    commit !== undefined && commit !== older;
    commit = parentOf(commit)
  )
    path.push(commit);
  return path;
}
