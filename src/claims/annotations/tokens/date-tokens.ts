import { commitsBetween } from "../../../history/commit-log.js";
import type { Presence } from "../../../rule/presence.js";
import { WORK_TREE, type Release } from "../../../rule/timeline.js";
import { contextOf } from "./identity/context.js";
import { revisionParser, type Occurrence, type Sought } from "./identity/occurrence.js";
import { isReused } from "./identity/words.js";
import type { TokenSource } from "./read-steps.js";
import { isStampOf } from "./stamps.js";
import type { End } from "./trail.js";
import { walkBack } from "./walk-back.js";

/** A release of this line, and the newest commit of HEAD's history that it shipped. */
export interface Stop {
  readonly release: Release;
  readonly commit: string;
}

export interface TokenQuery {
  readonly source: Omit<TokenSource, "parse">;
  readonly sought: Sought;
  /** Newest first. */
  readonly stops: readonly Stop[];
  /** A project that never tags has only its changelog to go by, so no release is missing from its history. */
  readonly hasTags: boolean;
}

/** Which releases have each token of a commit or of the work tree. Where history cannot tell, they are unreadable. */
export async function dateTokens(
  query: TokenQuery,
  start: string,
  tokens: readonly Occurrence[],
): Promise<Presence[]> {
  const { stops, hasTags } = query;
  const commits = [start, ...stops.map(({ commit }) => commit)];
  const source = { ...query.source, parse: revisionParser(query.sought) };
  const direct = await walkBack(source, { commits, looksCloser: true }, tokens);
  const ends = await withReusedTokens(source, commits, tokens, direct);
  const picked = await cherryPicks(query, commits, ends.flat());
  const places = new Map(stops.map(({ release }, at) => [release.commit, at + 1]));
  return ends.map((own) => {
    const surely = Math.min(...own.map((end) => end.at + Number(picked.get(end) === "certain")));
    const perhaps = Math.max(
      ...own.map((end) => (end.isHidden ? Infinity : end.at + Number(picked.has(end)))),
    );
    return ({ commit }) => {
      if (commit === undefined) return hasTags ? "unreadable" : "lacks";
      const place = places.get(commit);
      return place === undefined || place > perhaps ? "lacks" : place <= surely ? "carries" : "unreadable";
    };
  });
}

/** A token that is stamped and written again between two releases looks untouched, so those are followed through each commit. */
async function withReusedTokens(
  source: TokenSource,
  commits: readonly string[],
  tokens: readonly Occurrence[],
  ends: (readonly End[])[],
): Promise<(readonly End[])[]> {
  const shipped = new Map<Occurrence, number>();
  let reach = 0;
  for (const [index, token] of tokens.entries()) {
    const oldest = Math.max(...(ends[index] ?? []).map(({ at }) => at));
    if (oldest === 0 || !isReused(contextOf(token).own)) continue;
    shipped.set(token, index);
    reach = Math.max(reach, oldest);
  }
  if (shipped.size === 0) return ends;
  const steps: { readonly commit: string; readonly at: number }[] = [];
  for (const [at, stop] of commits.slice(0, reach + 1).entries()) {
    const between = at < reach ? await commitsBetween(source.history, stop, commits[at + 1]) : [];
    for (const commit of [stop, ...between]) steps.push({ commit, at });
  }
  const closer = await walkBack(source, { commits: steps.map(({ commit }) => commit) }, [...shipped.keys()]);
  const result = [...ends];
  for (const [place, index] of [...shipped.values()].entries()) {
    const found = (closer[place] ?? []).map((end) => ({ ...end, at: steps[end.at]?.at ?? 0 }));
    if (found.every(({ at }) => ends[index]?.every((end) => at < end.at))) result[index] = found;
  }
  return result;
}

/** Finds those that came after a release's branch was made, and were picked onto that branch before its tag. */
async function cherryPicks(
  { source, sought, stops }: TokenQuery,
  commits: readonly string[],
  ends: readonly End[],
): Promise<Map<End, "certain" | "possible">> {
  const picked = new Map<End, "certain" | "possible">();
  const { versions } = source.history.timeline;
  for (const [at, { release, commit: fork }] of stops.entries()) {
    const { version, commit = fork } = release;
    const later = commit === fork ? [] : [...new Set(ends.filter((end) => end.at === at))];
    if (later.length === 0) continue;
    const parse = revisionParser({
      ...sought,
      isFollowed: (text, { format }) => isStampOf(text, format, version, versions),
    });
    const walk = { commits: [commits[at] ?? WORK_TREE, commit] };
    const found = await walkBack(
      { ...source, parse },
      walk,
      later.map(({ occurrence }) => occurrence),
    );
    for (const [index, end] of later.entries()) {
      const inTag = found[index]?.filter((other) => other.at === 1) ?? [];
      if (inTag.length > 0 && !isReused(contextOf(end.occurrence).own))
        picked.set(end, !end.isSample && inTag.length === found[index]?.length ? "certain" : "possible");
    }
  }
  return picked;
}
