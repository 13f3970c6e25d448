import { readableReleases } from "../../readable-releases.js";
import type { CommitGraph } from "../../../io/git/commit-graph.js";
import { WORK_TREE } from "../../../rule/timeline.js";
import type { ClaimQuery } from "../../claim-query.js";
import { commitsBetween, releaseChain, type Link } from "./release-chain.js";

/** The releases that HEAD descends from. */
export interface ReleaseLine {
  /** Newest first. */
  readonly links: readonly Link[];
  /** The stable releases that the changelog lists, and that git cannot show. In ascending order. */
  readonly unseen: readonly string[];
  /** Whether a version went out, on this line or another. */
  readonly isReleased: (version: string) => boolean;
  /** With no `older`, it goes back to the first commit. */
  readonly between: (newer: string, older: string | undefined) => readonly string[];
}

export async function releaseLine(query: ClaimQuery, graph: CommitGraph, head: string): Promise<ReleaseLine> {
  const { releases, cutting } = query;
  const history = readableReleases(query);
  const { versions, notes, tags } = releases;
  const all = history?.commits ?? [];
  const isBelowCut = (version: string): boolean =>
    cutting === undefined || versions.compare(version, cutting) < 0;
  const isAhead = (commit: string): boolean =>
    cutting === undefined &&
    history?.trunk !== undefined &&
    graph.isAncestor(commit, history.trunk) &&
    !graph.isAncestor(head, history.trunk);
  // A higher line may have shipped commits that this one shares, but this line's copies get this line's version.
  const commits = all.filter(({ version, commit }) =>
    commit === WORK_TREE
      ? cutting === undefined || cutting === version
      : graph.isAncestor(commit, head) || (isBelowCut(version) && !isAhead(commit)),
  );
  const seen = new Set(all.map(({ version }) => version));
  const uncommitted = all.find(({ commit }) => commit === WORK_TREE)?.version;
  // A project that never tags has only its changelog to go by.
  const unseen = [...(tags.size > 0 ? notes.keys() : [])].filter(
    (version) => !seen.has(version) && versions.isStable(version) && isBelowCut(version),
  );
  return {
    links: releaseChain(graph, head, commits, versions),
    unseen: versions.ascending(unseen),
    isReleased: (version) =>
      tags.has(version) || (notes.has(version) && version !== cutting && version !== uncommitted),
    between: (newer, older) => commitsBetween(graph, head, newer, older),
  };
}
