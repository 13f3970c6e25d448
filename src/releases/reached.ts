import type { CommitGraph } from "../io/git/commit-graph.js";
import type { ReleaseCommit } from "../rule/model.js";
import { shareNumbers } from "../versions/coverage.js";
import type { Versioning } from "../versions/versioning.js";

/**
 * The tagged releases that a branch has reached: those in its history, and in a project that tags each release on a
 * branch of its own, those whose branches left it. `tagged` is in ascending order.
 */
export function reachedReleases(
  tagged: readonly ReleaseCommit[],
  head: string,
  graph: CommitGraph,
  versions: Versioning,
): Set<string> {
  const ancestors = tagged.filter(({ commit }) => graph.isAncestor(commit, head));
  const own = ancestors.findLast(({ version }) => versions.isStable(version));
  const forkOf = graph.forkPoints(head);
  // A release that does not contain this branch's own last one is on another line.
  const branched = tagged
    .slice(own === undefined ? 0 : tagged.indexOf(own) + 1)
    .filter(({ commit }) => forkOf(commit) !== commit)
    .filter(({ commit }) => own === undefined || graph.isAncestor(own.commit, forkOf(commit) ?? ""));

  // Seen from an old line, all newer releases fork at one commit. Seen from the main line, each minor has its own.
  const stable = branched.filter(({ version }) => versions.isStable(version));
  const lastFork = forkOf(stable.at(-1)?.commit ?? "");
  const [opener, ...sharing] = stable.filter(({ commit }) => forkOf(commit) === lastFork);
  const isOwnPatch = ({ version }: ReleaseCommit): boolean =>
    own !== undefined && shareNumbers(version, own.version, 2, versions);
  const branchesEach =
    own === undefined ||
    stable.some((release) => forkOf(release.commit) !== lastFork && !isOwnPatch(release));
  const isLeftBehind =
    opener !== undefined &&
    sharing.some(({ version }) => !shareNumbers(version, opener.version, 2, versions));
  const reached = !branchesEach
    ? []
    : branched.filter(({ commit }) => !isLeftBehind || lastFork === undefined || forkOf(commit) !== lastFork);
  return new Set([...ancestors, ...reached].map(({ version }) => version));
}
