import type { Range } from "../../../io/syntax/source.js";
import type { Statement, Value } from "../../../rule/annotations/statement.js";
import type { Dialect } from "../dialect.js";
import { hintedStyles } from "../styles/hinted.js";
import type { StyleMatch } from "../styles/style.js";
import { isDisabled } from "../../../outline/disabled-code.js";
import type { Outline } from "../../../outline/outline.js";
import { isIgnoredAt } from "../../ignore-markers.js";
import { parsedSubjectOf } from "../../../outline/parsers/parsed-subject.js";
import { findNearMisses } from "./near-misses.js";
import { PROSE_VALUE, readValue, type ValueReading } from "./value.js";

/** An annotation in some version of a file. The range is its value's. */
export interface Parsed extends Statement, Range {
  readonly isIgnored: boolean;
}

export interface ParseOptions {
  /** Saves the search for a subject, which is most of the work. */
  readonly wanted?: (found: Pick<Parsed, "value" | "start" | "end">) => boolean;
  /** Also return misspelt annotations, which matter only in the work tree. */
  readonly nearMisses?: boolean;
}

export function parseAnnotations(
  file: Outline,
  dialect: Dialect,
  { wanted = () => true, nearMisses = false }: ParseOptions = {},
): Parsed[] {
  const styles = dialect.stylesFor(file.path);
  const matches = hintedStyles(styles, file.text).flatMap((style) => [...style.find(file)]);
  // A configured style may find what a built-in one has found.
  const byStart = new Map<number, Parsed>();
  for (const match of nearMisses ? [...matches, ...findNearMisses(file, styles, matches)] : matches) {
    if (isDisabled(file, match.start)) continue;
    const read = readValue(match.written, dialect.vocabulary);
    const reading = match.isMeant ? { ...read, value: PROSE_VALUE } : read;
    if (match.needsValue && !isPlainlyValue(reading.value)) continue;
    const start = match.start + reading.offset;
    const found = { value: reading.value, start, end: start + reading.length };
    if (found.end > start && !byStart.has(start) && wanted(found))
      byStart.set(start, describe(file, match, reading, found));
  }
  return [...byStart.values()].sort((left, right) => left.start - right.start);
}

/** A lone number may count anything. */
function isPlainlyValue(value: Value): boolean {
  return value.kind === "version" ? value.numbers.length > 1 : value.kind === "token";
}

function describe(
  file: Outline,
  match: StyleMatch,
  { value, remark }: ValueReading,
  { start, end }: Range,
): Parsed {
  const line = file.lineOf(match.start);
  return {
    value,
    start,
    end,
    role: match.role,
    remark,
    subject: (file.parsed && parsedSubjectOf(file, file.parsed, start)) ?? match.subject(),
    isInProse: file.isProse,
    isYaml: match.isYaml ?? false,
    mayLookAhead: match.mayLookAhead ?? false,
    mayBeDeadline: match.mayBeDeadline ?? false,
    takesNoPatch: match.takesNoPatch ?? false,
    isInName: match.isInName ?? false,
    misspelt: match.misspelt,
    isIgnored: isIgnoredAt(file, line),
  };
}
