import { excerpt, lineAt, type Span } from "../io/syntax/source.js";
import type { NearbyRelease } from "./floors/nearby-releases.js";

export const FINDING_CODES = [
  "not-next-minor",
  "never-released",
  "keyword-missing",
  "not-in-release",
  "shipped-earlier",
  "mirror-drift",
  "unknown-floor",
  "placeholder-shipped",
  "floor-missing",
  "floor-too-low",
  "invalid-requirement",
  "unreadable-source",
  "untracked-file",
  "not-in-commit",
] as const;

export type FindingCode = (typeof FINDING_CODES)[number];

export interface Finding {
  readonly code: FindingCode;
  readonly floor?: string | undefined;
  readonly file: string;
  readonly line: number;
  readonly message: string;
  /** A command where one can mend it, and otherwise what to do. */
  readonly fix: string;
  /** The right value, where it is known. */
  readonly expected?: string | undefined;
  /** The source line. */
  readonly excerpt?: string | undefined;
  readonly strip?: readonly NearbyRelease[] | undefined;
}

export function placeOf(span: Span): Pick<Finding, "file" | "line" | "excerpt"> {
  return { file: span.source.file, line: lineAt(span.source, span.start), excerpt: excerpt(span) };
}

/** A word that a shell passes on as it is. */
export function shellWord(word: string): string {
  return /^[\p{L}\d_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

export function repinCommand(name: string, to?: string): string {
  const option = to === undefined ? "" : ` --to ${to}`;
  return name.startsWith("-")
    ? `release-floors repin${option} -- ${shellWord(name)}`
    : `release-floors repin ${shellWord(name)}${option}`;
}

export function quoted(words: readonly string[]): string {
  return words.map((word) => JSON.stringify(word)).join(" or ");
}
