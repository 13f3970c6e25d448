import { shareNumbers } from "../../versions/coverage.js";
import type { Versioning } from "../../versions/versioning.js";
import type { Branches } from "./ancestry.js";

export interface TaggedRelease {
  readonly version: string;
  readonly commit: string;
}

/**
 * The tagged releases that a branch has reached: those in its history, and those whose release branches left it.
 * `tagged` is in ascending order.
 */
export function reachedReleases(
  tagged: readonly TaggedRelease[],
  branches: Branches,
  versions: Versioning,
): Set<string> {
  const { graph, head, trunk } = branches;
  const forkOf = graph.forkPoints(head);
  const ancestors = tagged.filter(({ commit }) => forkOf(commit) === commit);
  const own = ancestors.findLast(({ version }) => versions.isStable(version));
  const above = tagged.slice(own === undefined ? 0 : tagged.indexOf(own) + 1);
  // A release that does not contain this branch's own last one is on another line.
  const branched = above.filter(({ commit }) => {
    const fork = forkOf(commit);
    return fork !== undefined && fork !== commit && (own === undefined || graph.isAncestor(own.commit, fork));
  });

  const isOnTrunk = trunk !== undefined && (own === undefined || graph.isAncestor(own.commit, trunk));
  const leftTrunkHere = ({ version, commit }: TaggedRelease): boolean =>
    isOnTrunk && versions.isStable(version) && graph.isAncestor(graph.forkPoints(trunk)(commit) ?? "", head);
  const reached = [
    ...ancestors,
    ...branched.filter(leftTrunkHere),
    ...withOwnBranches(branched, own, forkOf, versions),
  ];
  // Older history that was imported, or tagged on a side branch, is behind whatever has been reached.
  const highest = versions
    .ascending(reached.map(({ version }) => version).filter((one) => versions.isStable(one)))
    .at(-1);
  const older = tagged.filter(
    ({ version }) => highest !== undefined && versions.compare(version, highest) < 0,
  );
  return new Set([...reached, ...older].map(({ version }) => version));
}

/** Seen from an old line, all newer releases fork at one commit. Seen from the main line, each minor has its own. */
function withOwnBranches(
  branched: readonly TaggedRelease[],
  own: TaggedRelease | undefined,
  forkOf: (commit: string) => string | undefined,
  versions: Versioning,
): readonly TaggedRelease[] {
  const stable = branched.filter(({ version }) => versions.isStable(version));
  const lastFork = forkOf(stable.at(-1)?.commit ?? "");
  const [opener, ...sharing] = stable.filter(({ commit }) => forkOf(commit) === lastFork);
  const isOtherMinor = ({ version }: TaggedRelease, other: TaggedRelease): boolean =>
    !shareNumbers(version, other.version, 2, versions);
  if (own !== undefined && !stable.some((one) => forkOf(one.commit) !== lastFork && isOtherMinor(one, own)))
    return [];
  const isLeftBehind = opener !== undefined && sharing.some((one) => isOtherMinor(one, opener));
  return branched.filter(({ commit }) => !isLeftBehind || forkOf(commit) !== lastFork);
}

/** The prereleases that lower stable releases were made on top of, or after. They lead to nothing. */
export function abandonedPrereleases(
  tagged: readonly TaggedRelease[],
  { graph, head }: Branches,
  versions: Versioning,
): Set<string> {
  const top = tagged.findLastIndex(({ version }) => versions.isStable(version));
  const { commit: stable } = tagged[top] ?? {};
  const isOvertaken = ({ commit }: TaggedRelease): boolean =>
    stable !== undefined &&
    commit !== stable &&
    (graph.isAncestor(commit, stable) ||
      (!graph.isAncestor(commit, head) &&
        graph.isAncestor(stable, head) &&
        !graph.isAncestor(stable, commit)));
  return new Set(
    tagged
      .slice(top + 1)
      .filter(isOvertaken)
      .map(({ version }) => version),
  );
}
