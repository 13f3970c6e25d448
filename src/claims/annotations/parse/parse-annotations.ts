import type { Range } from "../../../io/syntax/source.js";
import type { Statement } from "../../../rule/annotations/statement.js";
import type { Style, StyleMatch } from "../styles/style.js";
import { disabledLines } from "../../../outline/disabled-code.js";
import type { Outline } from "../../../outline/outline.js";
import { subjectOf } from "../../../outline/subject.js";
import { readValue, type ValueReading, type Vocabulary } from "./value.js";

const IGNORE_MARKER = "release-floors-ignore";

/** An annotation in some version of a file. The range is its value's. */
export interface Parsed extends Statement, Range {
  readonly isIgnored: boolean;
}

export interface ParseOptions {
  /** Spares the search for a subject, which is most of the work. */
  readonly wanted?: (found: Pick<Parsed, "value" | "start" | "end">) => boolean;
  /** Also return misspelt annotations, which matter only in the work tree. Ask `stylesFor` with the same option. */
  readonly nearMisses?: boolean;
}

export function parseAnnotations(
  file: Outline,
  styles: readonly Style[],
  vocabulary: Vocabulary,
  { wanted = () => true, nearMisses = false }: ParseOptions = {},
): Parsed[] {
  // A configured style may find what a built-in one has found.
  const byStart = new Map<number, Parsed>();
  for (const style of styles) {
    const matches = style.hint.test(file.text) ? [...style.find(file)] : [];
    for (const match of nearMisses ? [...matches, ...(style.findNearMisses?.(file) ?? [])] : matches) {
      if (disabledLines(file).has(file.lineOf(match.start))) continue;
      const reading = readValue(match.written, vocabulary);
      const start = match.start + reading.offset;
      const found = { value: reading.value, start, end: start + reading.length };
      if (found.end > start && !byStart.has(start) && wanted(found))
        byStart.set(start, describe(file, match, reading, found));
    }
  }
  return [...byStart.values()].sort((left, right) => left.start - right.start);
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
    subject: subjectOf(file, line, match),
    isInProse: file.isProse,
    isYaml: match.isYaml ?? false,
    mayLookAhead: match.mayLookAhead ?? false,
    mayBeDeadline: match.mayBeDeadline ?? false,
    takesNoPatch: match.takesNoPatch ?? false,
    misspelt: match.misspelt,
    isIgnored: [line - 1, line].some((near) => file.line(near).includes(IGNORE_MARKER)),
  };
}
