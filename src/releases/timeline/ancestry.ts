import type { CommitGraph } from "../../io/git/commit-graph.js";
import { WORK_TREE, type Ancestry, type Release } from "../../rule/timeline.js";
import { shareNumbers } from "../../versions/coverage.js";
import { NEXT, type Versioning } from "../../versions/versioning.js";

/** For a project whose history cannot be read. */
export const NO_ANCESTRY: Ancestry = {
  isAncestor: () => false,
  leadsTo: () => true,
  forkOf: () => undefined,
  trunk: undefined,
};

export interface Branches {
  readonly graph: CommitGraph;
  readonly head: string;
  readonly trunk: string | undefined;
}

/** `all` are in ascending order. */
export function ancestryOf(
  all: readonly Pick<Release, "version" | "commit">[],
  { graph, head, trunk }: Branches,
  versions: Versioning,
): Ancestry {
  const committed = (commit: string): string => (commit === WORK_TREE ? head : commit);
  const isAncestor = (ancestor: string, descendant: string): boolean =>
    ancestor === WORK_TREE ? descendant === WORK_TREE : graph.isAncestor(ancestor, committed(descendant));
  const forkOf = (commit: string): string | undefined => graph.forkPoints(head)(committed(commit));

  const previousOf = new Map<string, { readonly version: string; readonly commit: string }>();
  let last: { version: string; commit: string } | undefined;
  for (const { version, commit } of all) {
    if (last !== undefined) previousOf.set(version, last);
    if (commit !== undefined && versions.isStable(version)) last = { version, commit };
  }

  /** Whether a release goes on with a series that `later` has left, as 1.4.3 does beside 1.5.0. */
  function staysBehind(version: string, later: string): boolean {
    const previous = previousOf.get(version)?.version;
    if (previous === undefined || later === NEXT) return false;
    let depth = 1;
    while (depth < 4 && shareNumbers(version, later, depth, versions)) depth++;
    return shareNumbers(previous, version, depth, versions);
  }

  const leadsTo: Ancestry["leadsTo"] = ({ version, commit }, later) => {
    const tip = later.commit ?? WORK_TREE;
    if (commit === undefined || isAncestor(commit, tip)) return true;
    const previous = previousOf.get(version);
    const lateBy = graph.timeOf(commit) - graph.timeOf(committed(tip));
    const isLater = lateBy === 0 ? isAncestor(previous?.commit ?? "", commit) : lateBy > 0;
    if (isLater && staysBehind(version, later.version)) return false;
    // A history that came from Subversion has no tag in another's ancestry.
    const shared = forkOf(commit);
    if (shared === undefined) return true;
    // A release branch may be merged back only after the next release, as in psf/requests.
    const fork = shared === commit ? graph.forkPoints(committed(tip))(commit) : shared;
    if (fork === undefined) return false;
    // A release on a branch of its own ships commits of the main line. A maintenance release has no new ones.
    const opensSeries = previous === undefined || !shareNumbers(previous.version, version, 2, versions);
    return isAncestor(fork, tip) && (opensSeries || !isAncestor(fork, previous.commit));
  };
  return { isAncestor, leadsTo, forkOf, trunk };
}
