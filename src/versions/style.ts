import { byNumbers, FINAL_QUALIFIER, isDate, type Parts } from "./parts.js";

/** How a project writes a stable version that it has not released yet. */
export interface VersionStyle {
  readonly isCalendar: boolean;
  spell(numbers: readonly string[]): string;
}

/** Enough for a year of monthly releases, since October to December show no padding. */
const RECENT = 12;

const significant = (numbers: readonly string[]): number =>
  numbers.findLastIndex((part) => Number(part) !== 0) + 1;

/** Where no release shows whether a number is padded, it stays as typed. */
const pad = (part: string, width: number | undefined): string =>
  width === undefined ? part : String(Number(part)).padStart(width, "0");

/** Takes each habit from the highest of these stable versions that shows it. */
export function styleOf(stable: readonly Parts[]): VersionStyle {
  const descending = stable.toSorted(byNumbers).reverse();
  const recent = descending.slice(0, RECENT);
  const [newest] = recent;
  // 1.4.2 does not show whether 1.5 gets a zero. 1.4 and 1.4.0 do.
  const telling = descending
    .filter(({ rank }) => rank[1] === newest?.rank[1])
    .find(({ numbers }) => significant(numbers) <= 2 || numbers.at(-1) === "0");
  const length = telling?.numbers.length ?? Math.min(newest?.numbers.length ?? 3, 3);
  const widthAt = (place: number): number | undefined =>
    recent.map(({ numbers }) => numbers[place] ?? "").find((part) => /^0*[1-9]$/.test(part))?.length;
  // A month and a day are padded alike.
  const widths = [
    1,
    widthAt(1) ?? widthAt(2),
    widthAt(2) ?? (newest && isDate(newest) ? widthAt(1) : 1),
    widthAt(3),
  ];
  const separator = /^\d+-\d\d-/.test(newest?.text ?? "") ? "-" : ".";
  const suffix = FINAL_QUALIFIER.exec(newest?.qualifier ?? "")?.[0] ?? "";
  const startsWithShortYear = newest?.numbers[0]?.length === 2 && widths[1] === 2;
  return {
    isCalendar: newest !== undefined && (isDate(newest) || startsWithShortYear),
    spell: (numbers) =>
      Array.from({ length: Math.max(length, significant(numbers)) }, (_, place) =>
        pad(numbers[place] ?? "0", widths[place]),
      ).join(separator) + suffix,
  };
}
