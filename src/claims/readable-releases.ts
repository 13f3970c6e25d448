import type { Repository } from "../io/git/repository.js";
import type { Ancestry } from "../rule/timeline.js";
import type { ClaimQuery } from "./claim-query.js";

export interface ReleaseCommit {
  readonly version: string;
  readonly commit: string;
}

/** The timeline's readable releases, as annotations and placeholders take them. */
export interface History extends Pick<Ancestry, "isAncestor" | "trunk"> {
  readonly repository: Repository;
  readonly commits: readonly ReleaseCommit[];
  readonly reached: ReadonlySet<string>;
  readonly newest: string | undefined;
  readonly untagged: string | undefined;
}

export function readableReleases({
  history,
  releases,
}: Pick<ClaimQuery, "history" | "releases">): History | undefined {
  if (history === undefined || history.timeline.readable.length === 0) return undefined;
  const { readable, facts } = history.timeline;
  const reached = readable.flatMap(({ version, isReached }) =>
    isReached && releases.tags.has(version) ? version : [],
  );
  return {
    ...facts,
    repository: history.repository,
    commits: readable.map(({ version, commit = "" }) => ({ version, commit })),
    reached: new Set(reached),
    newest: reached.at(-1),
    untagged: facts.untagged,
  };
}
