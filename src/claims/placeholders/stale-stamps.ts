import type { PlaceholderRule } from "../../io/config/placeholder-rule.js";
import type { Source } from "../../io/syntax/source.js";
import { WORK_TREE } from "../../rule/timeline.js";
import type { Placeholder } from "../../rule/placeholders/model.js";
import { splitFormat } from "../../versions/stamp-format.js";
import { NEXT, type Versioning } from "../../versions/versioning.js";
import { dateOccurrences, type Dating } from "./date-occurrences.js";
import { revisionParser, spelling, type Occurrence } from "./identity/occurrence.js";
import type { ReleaseLine } from "./history/release-line.js";
import { fieldsOf, isStampOf } from "./stamps.js";
import { walkBack } from "./history/walk-back.js";

export interface StaleQuery extends Dating {
  readonly head: string;
  readonly cutting: string;
  /** Every version that went out, in ascending order. */
  readonly released: readonly string[];
  /** The files to look in, by their paths from the root. */
  readonly sources: ReadonlyMap<string, Source>;
}

/** The versions that prereleases have led to since the last stable release, and that did not go out. */
export function promisedVersions(line: ReleaseLine, versions: Versioning): string[] {
  const promised = sinceStable(line, versions).map(({ version }) => versions.stableOf(version));
  return [...new Set(promised)].filter((version) => !line.isReleased(version));
}

function sinceStable({ links, isReleased }: ReleaseLine, versions: Versioning): ReleaseLine["links"] {
  const stable = links.findIndex(({ version }) => versions.isStable(version) && isReleased(version));
  return links.slice(0, stable === -1 ? undefined : stable).filter(({ commit }) => commit !== WORK_TREE);
}

/**
 * Finds the stamps that this cut makes false: those of an earlier cut that is not committed, and those for a version
 * that prereleases led to. Only a version that history traces back to a token is a stamp.
 */
export async function findStaleStamps(query: StaleQuery): Promise<Placeholder[]> {
  const { archive, line, search, versions, head, cutting, sources } = query;
  const promised = promisedVersions(line, versions);
  const isPromised = (stamp: Occurrence): boolean =>
    promised.some((version) => isStampOf(spelling(stamp), stamp.rule?.format, version, versions));
  const isReleased = releasedStampTest(query);
  const parse = revisionParser({ rules: search.rules, isFollowed: (text, rule) => !isReleased(text, rule) });
  const stamps = parse([...sources].map(([path, { text }]) => ({ path, text })))
    .flatMap(({ occurrences }) => occurrences)
    .filter(({ kind }) => kind === "stamp");
  if (stamps.length === 0) return [];

  const commits = [WORK_TREE, ...(promised.length > 0 ? everyCommitSinceStable(query) : [head])];
  const isFarEnough = (occurrence: Occurrence): boolean =>
    occurrence.kind === "token" || !isPromised(occurrence);
  const ends = await walkBack({ ...archive, parse }, { commits, isFarEnough }, stamps);
  const tokensInHead = [
    ...new Set(
      ends
        .flat()
        .flatMap(({ at, occurrence }) => (at === 1 && occurrence.kind === "token" ? occurrence : [])),
    ),
  ];
  const dates = await dateOccurrences(query, head, tokensInHead);
  const firstIn = new Map(tokensInHead.map((token, index) => [token, dates[index] ?? []]));
  const movesPrerelease = versions.isStable(cutting);
  const isOpen = (release: string): boolean =>
    release === NEXT || (movesPrerelease && promised.includes(versions.stableOf(release)));

  return stamps.flatMap((stamp, index): Placeholder | [] => {
    const tokens = (ends[index] ?? [])
      .map(({ occurrence }) => occurrence)
      .filter(({ kind }) => kind === "token");
    const [token] = tokens;
    const source = sources.get(stamp.revision.path);
    if (token?.rule === undefined || source === undefined) return [];
    const { format } = token.rule;
    const written = withoutTail(stamp, token);
    const isUncommitted = tokens.every((each) => firstIn.has(each));
    const isStale = isUncommitted
      ? tokens.every((each) => firstIn.get(each)?.every(isOpen))
      : !isPromised(stamp) || movesPrerelease;
    if (!isStale || isReleased(written, token.rule) || written === fieldsOf(format, cutting, versions))
      return [];
    const at = { source, start: stamp.start, end: stamp.start + written.length };
    return {
      at,
      format: splitFormat(format).fields,
      firstIn: tokens.length === ends[index]?.length ? [NEXT] : [],
    };
  });
}

/** A token is seldom in a tagged tree, since the cut comes first. */
function everyCommitSinceStable({ line, versions, head }: StaleQuery): string[] {
  const prereleases = sinceStable(line, versions).map(({ commit }) => commit);
  const stable = line.links.filter(({ commit }) => commit !== WORK_TREE)[prereleases.length]?.commit;
  const stops = [...new Set([head, ...prereleases])];
  const commits = stops.flatMap((commit, index) => [
    commit,
    ...line.between(commit, stops[index + 1] ?? stable),
  ]);
  return stable === undefined ? commits : [...commits, stable];
}

/** A format without the patch writes a coming patch as it wrote the newest release, so that text proves nothing. */
function releasedStampTest({
  search,
  released,
  line,
  versions,
}: StaleQuery): (text: string, rule: PlaceholderRule) => boolean {
  const newest = line.links.find(({ version }) => line.isReleased(version))?.version;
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
  const byRule = new Map(search.rules.map((rule) => [rule, stampsOf(rule)]));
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
