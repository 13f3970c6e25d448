import {
  CONFLICT_MARKER,
  CONFLICT_REASON,
  errorAt,
  type Range,
  type Source,
} from "../../io/syntax/source.js";
import type { Format } from "./formats.js";

/** A line that may start a section. Its range covers an underline too. */
export interface HeadingLine extends Range {
  readonly title: string;
  /** Absent for a plain line, which only its words can make a heading. */
  readonly level: number | undefined;
}

// List items are most of a changelog, and are passed over without leaving the regular expression engine.
const LINE_OF_INTEREST = /^(?![ \t]*[-*+][ \t](?![ \t]*(?:```|~~~)))[ \t]*\S.*/gm;
const FREE_FORM_LINE =
  /^(?![ \t]*[-*+][ \t](?!(?:Noteworthy|Major) changes in |Changes in |Version \d|Release \d))[ \t]*\S.*/gm;
const MARKED = /^ {0,3}(?:(#{1,6})(?!#)|(={1,6})(?=[ \t])|<h([1-6])\b[^>]*>)(.*)/i;
const UNDERLINE = /(?:\r\n?|\n) {0,3}([=~^+*#"'_-])\1+[ \t]*$/my;
const LONGEST_HEADING = 1000;

export function* headingLines(source: Source, format: Format): Generator<HeadingLine> {
  const { text } = source;
  const fenceEnd = fenceCloser(text);
  const levelOf = underlineLevels(format);
  let lastCommentEnd: number | undefined;
  const lines = new RegExp(format.isFreeForm ? FREE_FORM_LINE : LINE_OF_INTEREST);
  for (let match = lines.exec(text); match !== null; match = lines.exec(text)) {
    const { 0: line, index: start } = match;
    const end = lines.lastIndex;
    if (CONFLICT_MARKER.test(line)) throw errorAt(source, start, CONFLICT_REASON);
    const fence = format.fence?.exec(line);
    if (fence) {
      lines.lastIndex = fenceEnd(fence[2] ?? "", fence[1]?.length ?? 0, end) ?? end;
    } else if (line.trimStart().startsWith("<!--") && !line.includes("-->")) {
      if (end < (lastCommentEnd ??= text.lastIndexOf("-->"))) lines.lastIndex = text.indexOf("-->", end);
    } else if (line.length <= LONGEST_HEADING) {
      const heading = headingAt(text, line, start, format, levelOf);
      if (heading === undefined) continue;
      yield heading;
      lines.lastIndex = heading.end;
    }
  }
}

function headingAt(
  text: string,
  line: string,
  start: number,
  format: Format,
  levelOf: (underline: string) => number,
): HeadingLine | undefined {
  const end = start + line.length;
  const marked = MARKED.exec(line);
  if (marked !== null) {
    const level = (marked[1] ?? marked[2])?.length ?? Number(marked[3]);
    return { title: marked[4] ?? "", level, start, end };
  }
  if (format.isFreeForm && line.startsWith("* ")) return { title: line.slice(2), level: 1, start, end };
  if (!format.isFreeForm && /^(?: {4}|\t)/.test(line)) return undefined;
  UNDERLINE.lastIndex = end;
  const underline = UNDERLINE.exec(text);
  // In AsciiDoc, four dashes under a line of text open a listing.
  const opensBlock = format.fence?.exec(underline?.[0].trim() ?? "")?.[2] === "----";
  if (underline !== null && !opensBlock)
    return { title: line, level: levelOf(underline[1] ?? ""), start, end: UNDERLINE.lastIndex };
  return /^\s/.test(line) ? undefined : { title: line, level: undefined, start, end };
}

function underlineLevels({ underlines }: Format): (underline: string) => number {
  let seen = "";
  return (underline) => {
    if (underlines !== "") return underlines.indexOf(underline) + 1 || underlines.length;
    if (!seen.includes(underline)) seen += underline;
    return seen.indexOf(underline) + 1;
  };
}

/** Finds where a code fence ends. One that is never closed hides nothing. */
function fenceCloser(text: string): (marker: string, indent: number, from: number) => number | undefined {
  const shortestUnclosed = new Map<string, number>();
  return (marker, indent, from) => {
    const mark = marker.charAt(0);
    if (marker.length >= (shortestUnclosed.get(mark) ?? Infinity)) return undefined;
    // A fence inside a list item ends with the item.
    const ends = new RegExp(`^[ \\t]*([${mark}]{3,})[ \\t]*$${indent >= 2 ? "|^(?=#{1,6} )" : ""}`, "gm");
    ends.lastIndex = from;
    for (let match = ends.exec(text); match !== null; match = ends.exec(text)) {
      if ((match[1] ?? marker).length >= marker.length) return ends.lastIndex;
    }
    // From here on no fence of this kind is looked for twice, whatever its length.
    shortestUnclosed.set(mark, shortestUnclosed.has(mark) ? 0 : marker.length);
    return undefined;
  };
}
