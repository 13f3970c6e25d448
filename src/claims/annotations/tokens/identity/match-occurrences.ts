import { groupBy } from "../../../../collections/group-by.js";
import { posix } from "node:path";
import { contextOf } from "./context.js";
import { LIKENESS, likeness, type Surroundings } from "./likeness.js";
import type { Occurrence } from "./occurrence.js";

/** What an occurrence was before a change: one of `from`, or else new. */
export interface Match {
  readonly from: readonly Occurrence[];
  readonly mayBeNew: boolean;
  readonly likeness: number;
}

export interface Matching {
  /** An occurrence with no origin is new. */
  readonly origins: ReadonlyMap<Occurrence, Match>;
  /** A token went, and it is not plain what became of it. */
  readonly hasLoss: boolean;
}

export interface Sides {
  readonly before: readonly Occurrence[];
  readonly after: readonly Occurrence[];
  /** The versions that the change wrote. One of them may be what became of a token. */
  readonly written: readonly Occurrence[];
  readonly surroundings: Surroundings;
}

type Group = readonly [before: Occurrence[], after: Occurrence[]];

/** Past this many pairs to compare, all of them are left in doubt. */
const MOST_PAIRS = 1_000_000;
const CERTAIN = [LIKENESS.sameSubject, LIKENESS.sameLine];

/** Pairs the occurrences on the two sides of a change, the surest pairs first. */
export function matchOccurrences({ before, after, written, surroundings }: Sides): Matching {
  const origins = new Map<Occurrence, Match>();
  const isWritten = new Set(written);
  const olds = new Set(before);
  const news = new Set([...after, ...written].sort((left, right) => left.start - right.start));
  let hasLoss = false;

  function settle([from, to]: Group, rank: number, isInOrder = false): void {
    const isSure = rank >= LIKENESS.renamed;
    const successors = to.filter((occurrence) => !isWritten.has(occurrence));
    const left = from.length - (to.length - successors.length);
    hasLoss ||= rank < LIKENESS.sameLine && successors.length > 0;
    if (isSure) for (const old of from) olds.delete(old);
    const shared = { from, mayBeNew: !isSure || successors.length > left, likeness: rank };
    for (const [index, occurrence] of to.entries()) {
      if (isWritten.has(occurrence) || left > 0) news.delete(occurrence);
      if (left <= 0 || isWritten.has(occurrence)) continue;
      const isPaired = isInOrder && from.length === to.length && successors.length === to.length;
      origins.set(occurrence, isPaired ? { ...shared, from: from.slice(index, index + 1) } : shared);
    }
  }

  function settleEqual(place: (path: string) => string): void {
    for (const group of onBothSides(
      olds,
      news,
      (occurrence) => `${place(occurrence.revision.path)}\0${identity(occurrence)}`,
    ))
      settle(
        group,
        LIKENESS.sameSubject,
        group.every((side) => side.every(({ revision }) => revision === side[0]?.revision)),
      );
  }

  function settleAlike([from, to]: Group, ranks: readonly number[]): void {
    const pairs = from.flatMap((old) =>
      to.flatMap((now) => {
        const rank = likeness(old, now, surroundings);
        return ranks.includes(rank) ? { old, now, rank } : [];
      }),
    );
    for (const rank of ranks) {
      const open = pairs.filter((pair) => pair.rank === rank && olds.has(pair.old) && news.has(pair.now));
      for (const group of connected(open)) settle(group, rank);
    }
  }

  const isSmall = ([from, to]: Group): boolean => from.length * to.length <= MOST_PAIRS;
  settleEqual((path) => path);
  for (const group of onBothSides(olds, news, ({ revision }) => revision.path).filter(isSmall))
    settleAlike(group, CERTAIN);
  settleEqual((path) => posix.basename(path));
  settleEqual(() => "");
  const rest: Group = [[...olds], [...news]];
  const tokens = (side: readonly Occurrence[]): Occurrence[] => side.filter(({ kind }) => kind === "token");
  if (isSmall(rest))
    settleAlike(rest, [...CERTAIN, LIKENESS.reworded, LIKENESS.renamed, LIKENESS.related, LIKENESS.nearby]);
  else settle([tokens(rest[0]), tokens(rest[1])], LIKENESS.nearby);
  return { origins, hasLoss: hasLoss || tokens([...olds]).length > 0 };
}

function identity(occurrence: Occurrence): string {
  const { own, subject, scope, body } = contextOf(occurrence);
  return [own.words, subject, scope, body.words].join("\0");
}

/** The groups that have members on both sides. */
function onBothSides(
  olds: ReadonlySet<Occurrence>,
  news: ReadonlySet<Occurrence>,
  keyOf: (occurrence: Occurrence) => string,
): Group[] {
  if (olds.size === 0 || news.size === 0) return [];
  const before = groupBy([...olds].map((old) => [keyOf(old), old]));
  const after = groupBy([...news].map((now) => [keyOf(now), now]));
  return [...before].flatMap(([key, some]): Group[] => (after.has(key) ? [[some, after.get(key)!]] : []));
}

/** Joins pairs that share a member. */
function connected(pairs: readonly { old: Occurrence; now: Occurrence }[]): Group[] {
  const links = new Map<Occurrence, Occurrence[]>();
  function link(from: Occurrence, to: Occurrence): void {
    const linked = links.get(from) ?? [];
    linked.push(to);
    links.set(from, linked);
  }
  for (const { old, now } of pairs) {
    link(old, now);
    link(now, old);
  }
  const olds = new Set(pairs.map(({ old }) => old));
  const groups: Group[] = [];
  for (const start of olds) {
    if (!links.has(start)) continue;
    const members = new Set([start]);
    for (const member of members) {
      for (const other of links.get(member) ?? []) members.add(other);
      links.delete(member);
    }
    groups.push([
      [...members].filter((member) => olds.has(member)),
      [...members].filter((member) => !olds.has(member)),
    ]);
  }
  return groups;
}
