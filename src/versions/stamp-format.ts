import type { Versioning } from "./versioning.js";

export const FORMAT_FIELD = /\{(major|minor|patch|short|version)\}/g;

/** The text that replaces a placeholder. With no format, it is the stable version as the project spells it. */
export function stamp(format: string | undefined, version: string, versions: Versioning): string {
  if (format === undefined) return versions.stableOf(version);
  const numbers = versions.numbers(version);
  const [major, minor, patch] = numbers;
  const significant = Math.max(2, numbers.findLastIndex((part) => Number(part) !== 0) + 1);
  const short = numbers.slice(0, significant).join(".");
  const fields: Record<string, string | undefined> = { major, minor, patch, short, version };
  return format.replace(FORMAT_FIELD, (_field, name: string) => fields[name] ?? "0");
}

export interface FormatParts {
  readonly prefix: string;
  /** From the first field to the last. Absent for the default format. */
  readonly fields: string | undefined;
  readonly suffix: string;
}

export function splitFormat(format: string | undefined): FormatParts {
  const found = [...(format ?? "").matchAll(FORMAT_FIELD)];
  const [first, last] = [found[0], found.at(-1)];
  if (format === undefined || !first || !last) return { prefix: "", fields: undefined, suffix: "" };
  const end = last.index + last[0].length;
  return {
    prefix: format.slice(0, first.index),
    fields: format.slice(first.index, end),
    suffix: format.slice(end),
  };
}
