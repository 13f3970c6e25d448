import type { Versioning } from "./versioning.js";

type VersionNumbers = readonly number[];

const SNAPSHOTS = [
  // GNOME and KDE number the previews of 5.28 as 5.27.80 and up, and those of 3.0 as 2.90 and up.
  { from: 80, to: 100, leastJump: 20 },
  // KDE Frameworks had passed 5.100, so its previews of 6.0 are 5.240 and up.
  { from: 240, to: 260, leastJump: 100 },
];
/** Fewer odd minors with no x.y.0 may be chance. */
const SEVERAL = 3;

/** Makes a test for the versions that are numbered like stable ones and are previews. `tagged` are in ascending order. */
export function previewTest(
  tagged: readonly VersionNumbers[],
): ((version: VersionNumbers) => boolean) | undefined {
  const last = new Map<string, number>();
  const firstSnapshot = new Map<string, number>();
  const openers: VersionNumbers[] = [];
  for (const numbers of tagged) {
    for (const at of [1, 2]) {
      const [series, part = 0] = [String(numbers.slice(0, at)), numbers[at]];
      const jump = part - (last.get(series) ?? part);
      const starts = SNAPSHOTS.some(
        ({ from, to, leastJump }) => part >= from && part < to && jump >= leastJump,
      );
      if (starts && !firstSnapshot.has(series)) firstSnapshot.set(series, part);
      if (at === 2 && !last.has(series)) openers.push(numbers);
      last.set(series, part);
    }
  }
  // In GNOME's custom 1.3.1 and 1.3.2 lead to 1.4.0, and there is seldom a 1.3.0.
  const share = (parity: number): { late: number; all: number } => {
    const minors = openers.filter(([, minor = 0]) => minor % 2 === parity);
    return { late: minors.filter(([, , patch = 0]) => patch > 0).length, all: minors.length };
  };
  const [odd, even] = [share(1), share(0)];
  const skipsOddMinors = odd.late >= SEVERAL && odd.late * 2 > odd.all && even.late * 4 < even.all;
  if (!skipsOddMinors && firstSnapshot.size === 0) return undefined;
  return (numbers) =>
    (skipsOddMinors && (numbers[1] ?? 0) % 2 === 1) ||
    [1, 2].some((at) => (numbers[at] ?? 0) >= (firstSnapshot.get(String(numbers.slice(0, at))) ?? Infinity));
}

/** A scheme in which some plain numbers are prereleases. Each leads to the next stable one of `released`. */
export function withPreviews(
  base: Versioning,
  isPreview: (version: string) => boolean,
  released: readonly string[],
): Versioning {
  const isStable = (version: string): boolean => base.isStable(version) && !isPreview(version);
  const stable = base.ascending(released.filter(isStable));
  function nextMinor(after: string | undefined): string | undefined {
    const next = base.nextMinor(after);
    if (next === undefined || isStable(next)) return next;
    const [major = "0"] = base.numbers(next);
    return [base.nextMinor(next), base.read(`${Number(major) + 1}.0.0`)].find((one) => one && isStable(one));
  }
  function stableOf(version: string): string {
    const plain = base.stableOf(version);
    if (isStable(plain)) return plain;
    return stable.find((other) => base.compare(other, plain) > 0) ?? nextMinor(plain) ?? plain;
  }
  return { ...base, isStable, stableOf, nextMinor };
}
