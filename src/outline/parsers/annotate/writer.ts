import { oncePer } from "../../../collections/once-per.js";
import type { Range, Source } from "../../../io/syntax/source.js";

export interface AnnotateRequest {
  readonly source: Source;
  readonly doc: Range;
  /** The blanks before the doc, or undefined if it does not open its line. */
  readonly indent: string | undefined;
  readonly value: string;
  /** The line end that is used there. */
  readonly eol: string;
}

export interface Replacement extends Range {
  readonly text: string;
}

/** Returns undefined where the doc has no safe place for an annotation. */
export type Writer = (request: AnnotateRequest) => Replacement | undefined;

export function insertAt(offset: number, text: string): Replacement {
  return { start: offset, end: offset, text };
}

/** The offset of the line's end, and what stands between. */
export function restOfLine(text: string, offset: number): { readonly end: number; readonly rest: string } {
  const line = /[^\r\n]*/y;
  line.lastIndex = offset;
  const [rest = ""] = line.exec(text) ?? [];
  return { end: offset + rest.length, rest };
}

/** The most frequent value, or the fallback if there is none or it is as frequent. */
export function usual<Value>(values: readonly Value[], fallback: Value): Value {
  const counts = new Map([[fallback, 0]]);
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

/** Reads a file's habits once, however many annotations it gets. */
export function perSource<Habits>(read: (text: string) => Habits): (source: Source) => Habits {
  return oncePer((source: Source) => read(source.text));
}
