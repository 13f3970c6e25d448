import type { Mark } from "./digest.js";

type MarksByPath = ReadonlyMap<string, readonly Mark[]>;

/** The annotations that came and went between one release and the next. */
export interface Departures {
  /** The file that each annotation left, by its fact. It may have gone to another. */
  readonly from: ReadonlyMap<string, string>;
  /** The values of the annotations that came, where none with that value went. */
  readonly newValues: ReadonlySet<string>;
  /** The annotations that came in new files, and from no other file. */
  readonly inNewFiles: readonly Mark[];
  /** Whether one with this value is gone, and might have become one that is new in this file. */
  mayHaveBecome(value: string, path: string): boolean;
}

export function departuresBetween(before: MarksByPath, after: MarksByPath): Departures {
  const gained = surplus(after, before);
  const corrected = new Set([...gained.values()].flat().map(({ subject }) => subject));
  const from = new Map<string, string>();
  for (const [path, marks] of before) {
    const kept = new Set(after.get(path)?.map(({ fact }) => fact));
    for (const { fact } of marks) if (!kept.has(fact)) from.set(fact, path);
  }

  const newValues = new Set([...gained.values()].flat().map(({ value }) => value));
  const lostIn = new Set<string>();
  const lostAnywhere = new Set<string>();
  for (const [path, lost] of surplus(before, after)) {
    const replacements = tally((gained.get(path) ?? []).map(({ value }) => value));
    for (const { subject, value } of lost) {
      if (corrected.has(subject)) continue;
      newValues.delete(value);
      lostIn.add(`${value}\0${path}`);
      // One that was renamed within its own file explains nothing in any other.
      if (!take(replacements, value)) lostAnywhere.add(value);
    }
  }
  return {
    from,
    newValues,
    inNewFiles: [...gained].flatMap(([path, marks]) => (before.has(path) ? [] : marks)),
    mayHaveBecome: (value, path) => lostAnywhere.has(value) || lostIn.has(`${value}\0${path}`),
  };
}

/** The marks that the other side has neither in the same file nor, unmatched, in another. */
function surplus(ours: MarksByPath, theirs: MarksByPath): Map<string, Mark[]> {
  const unmatched = (from: MarksByPath, other: MarksByPath): [string, Mark[]][] =>
    [...from].map(([path, marks]) => {
      const there = tally((other.get(path) ?? []).map(({ fact }) => fact));
      return [path, marks.filter(({ fact }) => !take(there, fact))];
    });
  const moved = tally(unmatched(theirs, ours).flatMap(([, marks]) => marks.map(({ fact }) => fact)));
  return new Map(
    unmatched(ours, theirs).map(([path, marks]) => [path, marks.filter(({ fact }) => !take(moved, fact))]),
  );
}

function tally(keys: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function take(counts: Map<string, number>, key: string): boolean {
  const left = counts.get(key) ?? 0;
  counts.set(key, Math.max(0, left - 1));
  return left > 0;
}
