import { WORK_TREE } from "../../rule/timeline.js";
import { NEXT, type Versioning } from "../../versions/versioning.js";
import { contextOf } from "./identity/context.js";
import { revisionParser, type Occurrence, type Search } from "./identity/occurrence.js";
import type { OpenArchive } from "./history/open-archive.js";
import type { Archive } from "./history/read-steps.js";
import type { ReleaseLine } from "./history/release-line.js";
import { isStampOf } from "./stamps.js";
import type { End } from "./history/trail.js";
import { walkBack, type Walk } from "./history/walk-back.js";
import { isReused } from "./identity/words.js";

export interface Dating {
  readonly archive: OpenArchive;
  readonly line: ReleaseLine;
  readonly search: Search;
  readonly versions: Versioning;
}

/** For each token in a commit or the work tree, the releases that may have been the first to contain it. */
export async function dateOccurrences(
  dating: Dating,
  start: string,
  tokens: readonly Occurrence[],
): Promise<string[][]> {
  const { archive, search, versions } = dating;
  const links = dating.line.links.filter(({ commit }) => commit !== WORK_TREE || start === WORK_TREE);
  const line = { ...dating.line, links };
  const commits = [start, ...links.map(({ commit }) => commit)];
  const readable = { ...archive, parse: revisionParser(search) };
  const walk = { commits, between: line.between };
  const ends = await withReusedNotes(readable, walk, tokens, await walkBack(readable, walk, tokens));
  const picked = await cherryPicks({ ...dating, line }, commits, ends.flat());

  const known = new Map<string, readonly string[]>();
  function releasesAt(at: number, keepsPrerelease: boolean): readonly string[] {
    const key = `${at} ${keepsPrerelease}`;
    const found = known.get(key) ?? firstReleasesAt(line, at, keepsPrerelease, versions);
    known.set(key, found);
    return found;
  }
  return tokens.map(({ rule }, index) => {
    const keepsPrerelease = rule?.format?.includes("{version}") ?? false;
    const releases = (ends[index] ?? []).flatMap((end) => {
      const pick = picked.get(end);
      return [
        ...(pick ? [pick.version] : []),
        ...(pick?.isCertain ? [] : releasesAt(end.at, keepsPrerelease)),
      ];
    });
    return [...new Set(releases)].sort((left, right) => versions.compare(left, right));
  });
}

/** A note that is stamped and reused between two releases looks untouched, so those are followed through each commit. */
async function withReusedNotes(
  archive: Archive,
  { commits, between }: Walk,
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
  const steps = commits.slice(0, reach + 1).flatMap((commit, at) =>
    [commit, ...(at < reach ? (between?.(commit, commits[at + 1] ?? commit) ?? []) : [])].map((each) => ({
      commit: each,
      at,
    })),
  );
  const closer = await walkBack(archive, { commits: steps.map(({ commit }) => commit) }, [...shipped.keys()]);
  const result = [...ends];
  for (const [place, index] of [...shipped.values()].entries()) {
    const found = (closer[place] ?? []).map((end) => ({ ...end, at: steps[end.at]?.at ?? 0 }));
    if (found.every(({ at }) => ends[index]?.every((end) => at < end.at))) result[index] = found;
  }
  return result;
}

/** What is in link `at - 1` and not in link `at` came with that release, or with one between them that has no tag. */
function firstReleasesAt(
  line: ReleaseLine,
  at: number,
  keepsPrerelease: boolean,
  versions: Versioning,
): string[] {
  const own = line.links[at - 1]?.version ?? NEXT;
  const older = line.links[at]?.version;
  const unseen = line.unseen.filter(
    (version) =>
      versions.compare(version, own) < 0 && (older === undefined || versions.compare(version, older) > 0),
  );
  if (own === NEXT || keepsPrerelease || versions.isStable(own) || line.isReleased(versions.stableOf(own)))
    return [...unseen, own];
  // The version that this prerelease led to was skipped, if a stable release has followed.
  const stable = line.links.slice(0, at).findLast(({ version }) => versions.isStable(version))?.version;
  return [...unseen, stable === undefined || stable === versions.stableOf(own) ? own : stable];
}

/** Finds those that came after a release's branch was made, and were picked onto that branch before its tag. */
async function cherryPicks(
  { archive, line, search, versions }: Dating,
  commits: readonly string[],
  ends: readonly End[],
): Promise<Map<End, { version: string; isCertain: boolean }>> {
  const picked = new Map<End, { version: string; isCertain: boolean }>();
  for (const [at, { offshoot }] of line.links.entries()) {
    const later = offshoot ? [...new Set(ends.filter((end) => end.at === at))] : [];
    if (offshoot === undefined || later.length === 0) continue;
    const { version, commit } = offshoot;
    const parse = revisionParser({
      ...search,
      isFollowed: (text, { format }) => isStampOf(text, format, version, versions),
    });
    const walk = { commits: [commits[at] ?? WORK_TREE, commit] };
    const found = await walkBack(
      { ...archive, parse },
      walk,
      later.map(({ occurrence }) => occurrence),
    );
    for (const [index, end] of later.entries()) {
      const inTag = found[index]?.filter((other) => other.at === 1) ?? [];
      if (inTag.length > 0 && !isReused(contextOf(end.occurrence).own))
        picked.set(end, { version, isCertain: !end.isSample && inTag.length === found[index]?.length });
    }
  }
  return picked;
}
