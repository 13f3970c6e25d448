import { oncePer } from "../../collections/once-per.js";
import { InputError } from "../input-error.js";

export interface Source {
  /** The name shown to users: relative to the project's folder, with forward slashes. */
  readonly file: string;
  /** Where the bytes are, with symlinks resolved. */
  readonly path: string;
  /** Has the BOM and line ends as saved, so that an edit keeps them. */
  readonly text: string;
}

export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Span extends Range {
  readonly source: Source;
}

const lineStarts = oncePer(({ text }: Source): number[] => {
  const starts = [0];
  const lineEnd = /\r\n?|\n/g;
  while (lineEnd.test(text)) starts.push(lineEnd.lastIndex);
  return starts;
});

/** The line that contains an offset, counted from 1. */
export function lineAt(source: Source, offset: number): number {
  const starts = lineStarts(source);
  let low = 0;
  let high = starts.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}

/** The line that contains an offset, without its line end or a BOM. */
export function lineAround(source: Source, offset: number): Range {
  const { text } = source;
  const starts = lineStarts(source);
  const line = lineAt(source, offset);
  const start = line === 1 && text.startsWith("\uFEFF") ? 1 : (starts[line - 1] ?? 0);
  let end = starts[line] ?? text.length;
  while (end > start && (text[end - 1] === "\n" || text[end - 1] === "\r")) end--;
  return { start, end };
}

const EXCERPT_REACH = 100;

/** The span's line, cut short where it is too long to show, with the span's text replaced if asked. */
export function excerpt({ source, start, end }: Span, replacement?: string): string {
  const first = lineAround(source, start).start;
  const last = lineAround(source, end).end;
  const from = Math.max(first, start - EXCERPT_REACH);
  const to = Math.min(last, end + EXCERPT_REACH);
  const { text } = source;
  const shown = text.slice(from, start) + (replacement ?? text.slice(start, end)) + text.slice(end, to);
  return `${from > first ? "…" : ""}${shown}${to < last ? "…" : ""}`;
}

export function textOf({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}

export function errorAt(source: Source, offset: number, reason: string): InputError {
  return new InputError(reason, source.file, lineAt(source, offset));
}

export const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |$)/m;
export const CONFLICT_REASON = "this line is a merge conflict marker. Resolve the conflict first.";
