import { WORK_TREE } from "../../rule/model.js";
import { compareRevisions } from "./compare-revisions.js";
import { LIKENESS } from "./likeness.js";
import type { Occurrence, Revision } from "./occurrence.js";
import { readSteps, type Archive, type ChangedFile } from "./read-steps.js";

/** Where following a placeholder back came to an end. */
export interface End {
  /** The place, among the commits that were walked, of the oldest one that has it. */
  readonly at: number;
  readonly occurrence: Occurrence;
}

export interface Walk {
  /** Newest first. The first one has the occurrences to follow, and may be `WORK_TREE`. */
  readonly commits: readonly string[];
  /** The commits between two of those, newest first. They are consulted where a direct comparison leaves doubt. */
  readonly between?: (newer: string, older: string) => readonly string[];
  /** Stops the walk early for one placeholder. */
  readonly isFarEnough?: (occurrence: Occurrence) => boolean;
}

/** One placeholder's past: an end of its own, other pasts that it may share, or both. */
interface Past {
  end?: End;
  readonly joins: Past[];
}

/** The files with an occurrence that is still being followed. */
type Followed = Map<string, Map<Occurrence, Past>>;

const MOST_STEPS_AT_ONCE = 64;

/**
 * Follows placeholders back through some commits, and returns each one's possible ends: one, where history can tell.
 * Each step compares two trees, so the cost does not depend on the commits between them, nor on how they were merged.
 */
export async function walkBack(
  archive: Archive,
  walk: Walk,
  occurrences: readonly Occurrence[],
): Promise<(readonly End[])[]> {
  const { commits } = walk;
  const followed: Followed = new Map();
  const pasts = occurrences.map((occurrence) => follow(followed, occurrence));
  // Most walks end at the first step, so the first reads are small.
  for (
    let at = 0, size = 1;
    at < commits.length - 1 && followed.size > 0;
    size = Math.min(size * 4, MOST_STEPS_AT_ONCE)
  ) {
    for (const files of await readSteps(archive, commits.slice(at, at + size + 1))) {
      if (files.some(({ path }) => followed.has(path))) await stepBack(archive, walk, at, files, followed);
      at++;
    }
  }
  for (const inFile of followed.values())
    for (const [occurrence, past] of inFile) past.end = { at: commits.length - 1, occurrence };
  const known = new Map<Past, readonly End[]>();
  return pasts.map((past) => endsOf(past, known));
}

/** Returns the occurrence's past, which is `past` unless it has one already. */
function follow(followed: Followed, occurrence: Occurrence, past: Past = { joins: [] }): Past {
  const inFile = followed.get(occurrence.revision.path) ?? new Map<Occurrence, Past>();
  followed.set(occurrence.revision.path, inFile);
  if (!inFile.has(occurrence)) inFile.set(occurrence, past);
  return inFile.get(occurrence) ?? past;
}

async function stepBack(
  archive: Archive,
  walk: Walk,
  at: number,
  files: readonly ChangedFile[],
  followed: Followed,
): Promise<void> {
  const changed = new Map<Occurrence, Past>();
  const pairs = files.map(({ path, before, after }) => {
    const inFile = followed.get(path);
    followed.delete(path);
    for (const [occurrence, past] of inFile ?? []) changed.set(occurrence, past);
    return { before, after: inFile?.keys().next().value?.revision ?? after };
  });
  const { origins, hasLoss } = compareRevisions(pairs);
  const isUnsure = (occurrence: Occurrence): boolean =>
    (origins.get(occurrence)?.likeness ?? LIKENESS.none) < LIKENESS.reworded;
  const unsure = hasLoss ? [...changed.keys()].filter(isUnsure) : [];
  const closer = await lookCloser(
    archive,
    walk,
    at,
    unsure,
    pairs.flatMap(({ before }) => before ?? []),
  );

  const continueAs = (old: Occurrence, past: Past = { joins: [] }): Past =>
    walk.isFarEnough?.(old)
      ? Object.assign(past, { end: { at: at + 1, occurrence: old } })
      : follow(followed, old, past);
  const shared = new Map<readonly Occurrence[], Past>();
  for (const [occurrence, past] of changed) {
    const direct = origins.get(occurrence);
    const stepwise = closer.get(occurrence);
    const keepsDoubt = direct?.likeness === LIKENESS.related && stepwise?.from.length === 0;
    const { from = [], mayBeNew = true } = (keepsDoubt ? direct : (stepwise ?? direct)) ?? {};
    if (mayBeNew) past.end = { at, occurrence };
    const [only] = from;
    if (only === undefined) continue;
    const next =
      from.length === 1 && !mayBeNew
        ? continueAs(only, past)
        : (shared.get(from) ?? { joins: from.map((old) => continueAs(old)) });
    if (next === past) continue;
    shared.set(from, next);
    past.joins.push(next);
  }
}

/** Walks one step again, commit by commit. A rewording, a rename and a move are each plain when made apart. */
async function lookCloser(
  archive: Archive,
  { commits, between }: Walk,
  at: number,
  unsure: readonly Occurrence[],
  older: readonly Revision[],
): Promise<Map<Occurrence, { from: Occurrence[]; mayBeNew: boolean }>> {
  const [first = WORK_TREE, last = WORK_TREE] = commits.slice(at);
  const middle = unsure.length > 0 ? (between?.(first, last) ?? []) : [];
  if (middle.length === 0) return new Map();
  const placeOf = ({ revision, start }: Occurrence): string => `${start} ${revision.path}`;
  const byPlace = new Map(older.flatMap(({ occurrences }) => occurrences).map((old) => [placeOf(old), old]));
  const ends = await walkBack(archive, { commits: [first, ...middle, last] }, unsure);
  return new Map(
    unsure.map((occurrence, index) => {
      const found = ends[index] ?? [];
      const from = found.flatMap((end) =>
        end.at > middle.length ? (byPlace.get(placeOf(end.occurrence)) ?? []) : [],
      );
      return [occurrence, { from, mayBeNew: from.length < found.length }];
    }),
  );
}

function endsOf(past: Past, known: Map<Past, readonly End[]>): readonly End[] {
  if (past.joins.length === 0) return past.end ? [past.end] : [];
  const ends = known.get(past) ?? [
    ...new Set([...(past.end ? [past.end] : []), ...past.joins.flatMap((join) => endsOf(join, known))]),
  ];
  known.set(past, ends);
  return ends;
}
