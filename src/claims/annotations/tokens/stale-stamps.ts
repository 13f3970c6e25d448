import { commitsBetween } from "../../../history/commit-log.js";
import type { PlaceholderRule } from "../../../io/config/placeholder-rule.js";
import type { Source } from "../../../io/syntax/source.js";
import type { StaleStamp } from "../../../rule/annotations/model.js";
import { arrivalIn } from "../../../rule/presence.js";
import { WORK_TREE, type Release, type Timeline } from "../../../rule/timeline.js";
import { splitFormat } from "../../../versions/stamp-format.js";
import { dateTokens, type TokenQuery } from "./date-tokens.js";
import { revisionParser, spelling, type Occurrence } from "./identity/occurrence.js";
import { fieldsOf, isStampOf } from "./stamps.js";
import { walkBack } from "./walk-back.js";

export interface StaleQuery extends TokenQuery {
  readonly cutting: string;
  /** Without the release being cut, unless that is tagged. */
  readonly timeline: Timeline;
  /** The files to look in, by their paths from the root. */
  readonly sources: ReadonlyMap<string, Source>;
}

/** The versions that prereleases have led to since the last stable release, and that did not go out. */
export function promisedVersions(timeline: Timeline): string[] {
  const { readable, line, versions } = timeline;
  const stable = line.findLastIndex(
    (release) => versions.isStable(release.version) && readable.includes(release),
  );
  const promised = line.slice(stable + 1).map(({ version }) => versions.stableOf(version));
  return [...new Set(promised)].filter((version) => !timeline.has(version));
}

/**
 * Finds the stamps that this cut makes false: those of an earlier cut that is not committed, and those for a version
 * that prereleases led to. Only a version that history traces back to a token is a stamp.
 */
export async function findStaleStamps(query: StaleQuery): Promise<StaleStamp[]> {
  const { source, sought, timeline, cutting, sources } = query;
  const { versions } = timeline;
  const head = source.history.head.commit;
  const promised = promisedVersions(timeline);
  const isPromised = (stamp: Occurrence): boolean =>
    promised.some((version) => isStampOf(spelling(stamp), stamp.rule?.format, version, versions));
  const isReleased = releasedStampTest(query);
  const parse = revisionParser({ rules: sought.rules, isFollowed: (text, rule) => !isReleased(text, rule) });
  const stamps = [...sources]
    .flatMap(([path, { text }]) => parse(path, text).occurrences)
    .filter(({ kind }) => kind === "stamp");
  if (stamps.length === 0) return [];

  const commits = [WORK_TREE, ...(promised.length > 0 ? await everyCommitSinceStable(query) : [head])];
  const isFarEnough = (occurrence: Occurrence): boolean =>
    occurrence.kind === "token" || !isPromised(occurrence);
  const ends = await walkBack({ ...source, parse }, { commits, isFarEnough }, stamps);
  const tokensInHead = [
    ...new Set(
      ends
        .flat()
        .flatMap(({ at, occurrence }) => (at === 1 && occurrence.kind === "token" ? occurrence : [])),
    ),
  ];
  const dates = await dateTokens(query, head, tokensInHead);
  const arrivals = new Map(
    tokensInHead.map((token, index) => [token, arrivalIn(timeline.line, dates[index]!)]),
  );
  const movesPrerelease = versions.isStable(cutting);
  const isOpen = (release: Release | undefined): boolean =>
    release === undefined || (movesPrerelease && promised.includes(versions.stableOf(release.version)));

  return stamps.flatMap((stamp, index): StaleStamp | [] => {
    const tokens = (ends[index] ?? [])
      .map(({ occurrence }) => occurrence)
      .filter(({ kind }) => kind === "token");
    const [token] = tokens;
    const file = sources.get(stamp.revision.path);
    if (token?.rule === undefined || file === undefined) return [];
    const { format } = token.rule;
    const written = withoutTail(stamp, token);
    const isUncommitted = tokens.every((each) => arrivals.has(each));
    const isStale = isUncommitted
      ? tokens.every((each) =>
          [arrivals.get(each)?.first, ...(arrivals.get(each)?.unread ?? [])].every(isOpen),
        )
      : !isPromised(stamp) || movesPrerelease;
    if (!isStale || isReleased(written, token.rule) || written === fieldsOf(format, cutting, versions))
      return [];
    const at = { source: file, start: stamp.start, end: stamp.start + written.length };
    return {
      at,
      format: splitFormat(format).fields,
      isCertain: tokens.length === ends[index]?.length,
    };
  });
}

/** A token is seldom in a tagged tree, since the cut comes first. */
async function everyCommitSinceStable({
  source: { history },
  stops,
  timeline,
}: StaleQuery): Promise<string[]> {
  const at = stops.findIndex(
    ({ release }) => timeline.versions.isStable(release.version) && timeline.has(release.version),
  );
  const stable = stops[at]?.commit;
  const tips = [
    ...new Set([
      history.head.commit,
      ...stops.slice(0, at === -1 ? undefined : at).map(({ commit }) => commit),
    ]),
  ];
  const commits: string[][] = [];
  for (const [index, tip] of tips.entries())
    commits.push([tip], await commitsBetween(history, tip, tips[index + 1] ?? stable));
  return [...commits.flat(), ...(stable === undefined ? [] : [stable])];
}

/** A format without the patch writes a coming patch as it wrote the newest release, so that text proves nothing. */
function releasedStampTest({
  sought,
  timeline,
}: StaleQuery): (text: string, rule: PlaceholderRule) => boolean {
  const { versions } = timeline;
  const released = timeline.all.map(({ version }) => version);
  const newest = timeline.line.at(-1)?.version;
  const stampsOf = ({ format }: PlaceholderRule): Set<string> => {
    const whole = format?.includes("{version}") ?? false;
    const stamps = new Set(
      released
        .filter((version) => whole || versions.isStable(version))
        .map((version) => fieldsOf(format, version, versions)),
    );
    if (newest !== undefined && format !== undefined && !/\{(?:patch|short|version)\}/.test(format))
      stamps.delete(fieldsOf(format, newest, versions));
    return stamps;
  };
  const byRule = new Map(sought.rules.map((rule) => [rule, stampsOf(rule)]));
  return (text, rule) => byRule.get(rule)?.has(text) ?? false;
}

/** In `acme-1.5.0-linux`, only the token's own line tells where the version ends. */
function withoutTail(stamp: Occurrence, token: Occurrence): string {
  const text = spelling(stamp);
  const after =
    splitFormat(token.rule?.format).suffix + token.revision.text.slice(token.end, token.end + 100);
  const tail = /^[\w.+-]*[a-z\d]/i.exec(after)?.[0] ?? "";
  return tail !== "" && text.endsWith(tail) ? text.slice(0, -tail.length) : text;
}
