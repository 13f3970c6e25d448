import type { Annotation } from "./model.js";
import type { Numbers } from "./numbers.js";

/** So many even minors and no odd one are seldom chance. With gtk-doc, so many annotations will do. */
const ENOUGH = 6;
const SLIPS = 0.1;
const SNAPSHOTS = [
  // GNOME and KDE number the snapshots before 5.28 as 5.27.80 and up, and those before 3.0 as 2.90 and up.
  { from: 80, to: 100, leastJump: 20 },
  // KDE Frameworks had passed 5.100, so its snapshots before 6.0 are 5.240 and up.
  { from: 240, to: 260, leastJump: 100 },
];

export function isGtkDoc({ subject, at }: Annotation): boolean {
  return subject.kind === "term" && /\.[ch]$/.test(at.source.file);
}

/** Whether the annotations follow GNOME's custom, by which 1.3.x is a series of snapshots that leads to 1.4. */
export function skipsOddMinors(annotations: readonly Annotation[]): boolean {
  const series = annotations.flatMap(({ value }) =>
    value.kind === "version" && value.numbers.length > 1 ? [value.numbers.slice(0, 2)] : [],
  );
  const even = series.filter(([, minor = 0]) => minor % 2 === 0);
  if (series.length - even.length > series.length * SLIPS) return false;
  const telling = even.filter(([, minor]) => minor !== 0).map(String);
  return (annotations.some(isGtkDoc) ? telling.length : new Set(telling).size) >= ENOUGH;
}

/** Makes a test for the releases that are numbered like stable ones, and are not. `all` are in ascending order. */
export function snapshotTest(all: readonly Numbers[], hasOddSeries: boolean): (release: Numbers) => boolean {
  const last = new Map<string, number>();
  const firstSnapshot = new Map<string, number>();
  for (const numbers of all) {
    for (const at of [1, 2]) {
      const [line, part = 0] = [String(numbers.slice(0, at)), numbers[at]];
      const jump = part - (last.get(line) ?? part);
      const starts = SNAPSHOTS.some(
        ({ from, to, leastJump }) => part >= from && part < to && jump >= leastJump,
      );
      if (starts && !firstSnapshot.has(line)) firstSnapshot.set(line, part);
      last.set(line, part);
    }
  }
  return (numbers) =>
    (hasOddSeries && (numbers[1] ?? 0) % 2 === 1) ||
    [1, 2].some((at) => (numbers[at] ?? 0) >= (firstSnapshot.get(String(numbers.slice(0, at))) ?? Infinity));
}
