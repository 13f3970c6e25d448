import { availableParallelism } from "node:os";
import { blameLines, fetchPastVersions, renamesSince } from "../../io/git/blame.js";
import { firstReleases, releasedFrontier } from "../../io/git/graph.js";
import { headCommit, type Repository } from "../../io/git/repository.js";
import { findPaths, readContents, type Progress } from "../../io/git/trees.js";
import { LIMITS } from "../../io/limits.js";
import type { Listing } from "../../io/read/listing.js";
import { pathFrom } from "../../io/read/location.js";
import { textOf, type Span } from "../../io/syntax/source.js";
import type { Placeholder } from "../../rule/placeholders/model.js";

export interface PlaceholderQuery {
  readonly repository: Repository;
  readonly listing: Listing;
  readonly placeholders: readonly Placeholder[];
  /** The stable releases, in ascending order. */
  readonly releases: readonly { readonly version: string; readonly commit: string }[];
  readonly onProgress: Progress | undefined;
}

/**
 * Dates the placeholders that have shipped. Lines such as `@since TODO` all look alike, so blame tells which commit
 * wrote each. It is slow, and runs only on files that had a placeholder when they were last released.
 */
export async function datePlaceholders(query: PlaceholderQuery): Promise<Placeholder[]> {
  const { repository, listing, placeholders, releases } = query;
  const byPath = new Map<string, Placeholder[]>();
  for (const placeholder of placeholders) {
    const path = pathFrom(repository.root, placeholder.at.source.path);
    const inFile = byPath.get(path) ?? [];
    inFile.push(placeholder);
    if (listing.get(path) === true) byPath.set(path, inFile);
  }
  const suspects = await releasedWithToken(query, byPath);
  if (suspects.length === 0) return [...placeholders];

  const releaseOf = await firstReleases(repository, releases);
  const shippedIn = new Map<Placeholder, string | undefined>();
  const waiting = suspects.values();
  let done = 0;
  const blameWaitingFiles = async (): Promise<void> => {
    for (const path of waiting) {
      const inFile = byPath.get(path) ?? [];
      const lines = gitLines(inFile.map(({ at }) => at));
      const commitOf = await blameLines(repository, path, lines);
      for (const [index, placeholder] of inFile.entries()) {
        shippedIn.set(placeholder, releaseOf.get(commitOf.get(lines[index] ?? 0) ?? ""));
      }
      done++;
      query.onProgress?.(done, suspects.length);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, blameWaitingFiles));
  return placeholders.map((placeholder) => ({ ...placeholder, shippedIn: shippedIn.get(placeholder) }));
}

async function releasedWithToken(
  { repository, releases }: PlaceholderQuery,
  byPath: ReadonlyMap<string, readonly Placeholder[]>,
): Promise<string[]> {
  const head = byPath.size > 0 ? await headCommit(repository) : undefined;
  if (head === undefined) return [];
  const suspects = new Map<string, string>();
  for (const base of await releasedFrontier(
    repository,
    head,
    releases.map(({ commit }) => commit),
  )) {
    const renames = [...(await renamesSince(repository, base))].filter(([, path]) => byPath.has(path));
    const pathToday = new Map([...[...byPath.keys()].map((path) => [path, path] as const), ...renames]);
    const found = await findPaths(repository, [base], pathToday.keys());
    const reader = {
      maxBytes: LIMITS.textBytes,
      visit(content: Buffer, { path: pathThen }: { path: string }): void {
        const path = pathToday.get(pathThen) ?? pathThen;
        const tokens = new Set(byPath.get(path)?.map(({ at }) => textOf(at).split(/\r?\n/, 1)[0] ?? ""));
        if ([...tokens].some((token) => content.includes(token))) suspects.set(path, pathThen);
      },
    };
    await readContents(
      repository,
      found.map((version) => [version, reader]),
    );
  }
  if (suspects.size > 0) await fetchPastVersions(repository, [...suspects].flat());
  return [...suspects.keys()];
}

/** Git counts lines by line feeds alone. */
function gitLines(spans: readonly Span[]): number[] {
  const lineOf = new Map<number, number>();
  let line = 1;
  let counted = 0;
  for (const { source, start } of spans.toSorted((left, right) => left.start - right.start)) {
    for (; counted < start; counted++) if (source.text[counted] === "\n") line++;
    lineOf.set(start, line);
  }
  return spans.map(({ start }) => lineOf.get(start) ?? 1);
}
