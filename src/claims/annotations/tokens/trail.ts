import type { Match } from "./identity/match-occurrences.js";
import type { Occurrence, Revision } from "./identity/occurrence.js";

/** Where following a placeholder back came to an end. */
export interface End {
  /** The place, among the commits that were walked, of the oldest one that has it. */
  readonly at: number;
  readonly occurrence: Occurrence;
  /** It stands for many that end in the same commit. */
  readonly isSample?: boolean;
  /** It may go further back, in a file that cannot be read. */
  readonly isHidden?: boolean;
}

/** One placeholder's past: an end of its own, other pasts that it may share, or both. */
interface Past {
  end?: End;
  readonly joins: Past[];
}

export type Descent = Pick<Match, "from" | "mayBeNew">;

/** Keeps track of which occurrence each placeholder is, in the commit that a walk has come to. */
export class Trail {
  readonly #byPath = new Map<string, Map<Occurrence, Past>>();
  readonly #starts: readonly Past[];
  readonly #isFarEnough: ((occurrence: Occurrence) => boolean) | undefined;

  constructor(occurrences: readonly Occurrence[], isFarEnough?: (occurrence: Occurrence) => boolean) {
    this.#starts = occurrences.map((occurrence) => this.#follow(occurrence, { joins: [] }));
    this.#isFarEnough = isFarEnough;
  }

  get isOver(): boolean {
    return this.#byPath.size === 0;
  }

  occurrencesIn(path: string): Occurrence[] {
    return [...(this.#byPath.get(path)?.keys() ?? [])];
  }

  revisionOf(path: string): Revision | undefined {
    return this.#byPath.get(path)?.keys().next().value?.revision;
  }

  /** Goes from the commit `at` to the next, in which these files differ. An occurrence with no descent ends here. */
  stepBack(
    at: number,
    paths: readonly string[],
    isHidden: boolean,
    descentOf: (occurrence: Occurrence) => Descent | undefined,
  ): void {
    const changed = paths.flatMap((path) => [...(this.#byPath.get(path) ?? [])]);
    for (const path of paths) this.#byPath.delete(path);
    const continueAs = (old: Occurrence, past: Past = { joins: [] }): Past =>
      this.#isFarEnough?.(old)
        ? Object.assign(past, { end: { at: at + 1, occurrence: old } })
        : this.#follow(old, past);
    // Many occurrences may share many ancestors, which must not cost their product.
    const shared = new Map<readonly Occurrence[], Past>();
    for (const [occurrence, past] of changed) {
      const { from = [], mayBeNew = true } = descentOf(occurrence) ?? {};
      if (mayBeNew) past.end = { at, occurrence, isHidden };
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

  /** The possible ends of each placeholder. Those that are still being followed end at the commit `at`. */
  ends(at: number): (readonly End[])[] {
    for (const inFile of this.#byPath.values())
      for (const [occurrence, past] of inFile) past.end = { at, occurrence };
    const known = new Map<Past, readonly End[]>();
    function endsOf(past: Past): readonly End[] {
      const own = past.end ? [past.end] : [];
      if (past.joins.length === 0) return own;
      const ends = known.get(past) ?? fewer([...new Set([...own, ...past.joins.flatMap(endsOf)])]);
      known.set(past, ends);
      return ends;
    }
    return this.#starts.map(endsOf);
  }

  /** Returns the occurrence's past, which is `past` unless it has one already. */
  #follow(occurrence: Occurrence, past: Past): Past {
    const inFile = this.#byPath.get(occurrence.revision.path) ?? new Map<Occurrence, Past>();
    this.#byPath.set(occurrence.revision.path, inFile);
    if (!inFile.has(occurrence)) inFile.set(occurrence, past);
    return inFile.get(occurrence) ?? past;
  }
}

const MOST_ENDS = 16;

/** Thousands of placeholders that cannot be told apart would otherwise each list all the others. */
function fewer(ends: readonly End[]): readonly End[] {
  if (ends.length <= MOST_ENDS) return ends;
  const samples = new Map(ends.map((end) => [`${end.at} ${end.occurrence.kind}`, end]));
  return [...samples.values()].map((end) => ({ ...end, isSample: true }));
}
