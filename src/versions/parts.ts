/** A version as every scheme writes it: numbers, then a qualifier that only the scheme can interpret. */
export interface Parts {
  /** Without a leading `v` or build metadata. */
  readonly text: string;
  /** As written, so with any zero padding. */
  readonly numbers: readonly string[];
  /** What orders the numbers: PEP 440's epoch, then their values without trailing zeros. */
  readonly rank: readonly number[];
  /** With its separator, as in `-rc.1`, `.Final` or `b2`. */
  readonly qualifier: string;
}

const VERSION =
  /^v?((?:(\d{1,3})!)?((?:19|20)\d\d-[01]\d-[0-3]\d(?!\d)|\d{1,15}(?:\.\d{1,15}){0,7}(?!\.?\d))([\w.-]{0,100}))(?:\+[\w.-]{1,100})?$/i;

export function partsOf(written: string): Parts | undefined {
  const match = VERSION.exec(written);
  if (match === null) return undefined;
  const digits = match[3] ?? "";
  const numbers = digits.split(digits.includes("-") ? "-" : ".");
  const rank = [Number(match[2] ?? 0)];
  for (const part of numbers) rank.push(Number(part));
  while (rank.at(-1) === 0) rank.pop();
  return { text: match[1] ?? "", numbers, rank, qualifier: match[4] ?? "" };
}

/** Compares lists of numbers, where a missing one is zero. */
export function compareRanks(left: readonly number[], right: readonly number[]): number {
  for (let at = 0; at < left.length || at < right.length; at++) {
    const difference = (left[at] ?? 0) - (right[at] ?? 0);
    if (difference !== 0) return Math.sign(difference);
  }
  return 0;
}

export function byNumbers(left: Parts, right: Parts): number {
  return compareRanks(left.rank, right.rank);
}

/** The same for `1.5`, `1.5.0` and `1.5.0-rc.1`. */
export function numbersKey({ rank }: Parts): string {
  return rank.join(".");
}

/** Whether it starts with a year, as `2026.7.22` and `20260722` do. */
export function isDate({ numbers }: Parts): boolean {
  return /^(?:199|20\d)\d(?:\d\d){0,2}$/.test(numbers[0] ?? "");
}

/** Whether `next` could be the release after `previous`: one number goes up by one, and the rest are zero. */
export function isSuccessor(previous: Parts, next: Parts): boolean {
  const at = next.rank.findIndex((value, place) => value !== (previous.rank[place] ?? 0));
  return at !== -1 && next.rank[at] === (previous.rank[at] ?? 0) + 1 && next.rank.length === at + 1;
}

/** The qualifiers that only say "this is the release", as in `3.6.1.Final`. */
export const FINAL_QUALIFIER = /^[.-](?:final|ga|release|stable)$/i;
