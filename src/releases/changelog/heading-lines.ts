import {
  CONFLICT_MARKER,
  CONFLICT_REASON,
  errorAt,
  type Range,
  type Source,
} from "../../io/syntax/source.js";

/** A line that may start a section. Its range covers an underline too. */
export interface HeadingLine extends Range {
  readonly title: string;
  /** Absent for a plain line, which only its words can make a heading. */
  readonly level: number | undefined;
}

// List items are most of a changelog, and are passed over without leaving the regular expression engine.
const LINE_OF_INTEREST = /^(?![ \t]*[-*+][ \t](?![ \t]*(?:```|~~~)))[ \t]*\S.*/gm;
const FENCE = /^([ \t]*(?:[-*+][ \t]+)?)(`{3,}(?=[^`]*$)|~{3,})/;
const MARKED = /^ {0,3}(?:(#{1,6})(?!#)|(={1,6})(?=[ \t])|<h([1-6])\b[^>]*>)(.*)/i;
const UNDERLINE = /\r?\n {0,3}([=~^+*#-])\1+[ \t]*$/my;
const UNDERLINE_LEVELS = "=-~^";
const LONGEST_HEADING = 1000;

export function headingLines(source: Source): HeadingLine[] {
  const { text } = source;
  const headings: HeadingLine[] = [];
  const fenceEnd = fenceCloser(text);
  const lastCommentEnd = text.lastIndexOf("-->");
  const lines = new RegExp(LINE_OF_INTEREST);
  for (let match = lines.exec(text); match !== null; match = lines.exec(text)) {
    const { 0: line, index: start } = match;
    const end = lines.lastIndex;
    if (CONFLICT_MARKER.test(line)) throw errorAt(source, start, CONFLICT_REASON);
    const fence = FENCE.exec(line);
    if (fence !== null) {
      lines.lastIndex = fenceEnd(fence[2] ?? "", fence[1]?.length ?? 0, end) ?? end;
    } else if (line.trimStart().startsWith("<!--") && !line.includes("-->")) {
      if (end < lastCommentEnd) lines.lastIndex = text.indexOf("-->", end);
    } else if (line.length <= LONGEST_HEADING) {
      const heading = headingAt(text, line, start, end);
      if (heading === undefined) continue;
      headings.push(heading);
      lines.lastIndex = heading.end;
    }
  }
  return headings;
}

function headingAt(text: string, line: string, start: number, end: number): HeadingLine | undefined {
  const marked = MARKED.exec(line);
  if (marked !== null) {
    const level = (marked[1] ?? marked[2])?.length ?? Number(marked[3]);
    return { title: marked[4] ?? "", level, start, end };
  }
  if (/^(?: {4}|\t)/.test(line)) return undefined;
  UNDERLINE.lastIndex = end;
  const underline = UNDERLINE.exec(text)?.[1];
  if (underline !== undefined) {
    const level = UNDERLINE_LEVELS.indexOf(underline) + 1 || UNDERLINE_LEVELS.length;
    return { title: line, level, start, end: UNDERLINE.lastIndex };
  }
  return /^\s/.test(line) ? undefined : { title: line, level: undefined, start, end };
}

/** Finds where a code fence ends. One that is never closed hides nothing. */
function fenceCloser(text: string): (marker: string, indent: number, from: number) => number | undefined {
  const shortestUnclosed = new Map<string, number>();
  return (marker, indent, from) => {
    const mark = marker.charAt(0);
    if (marker.length >= (shortestUnclosed.get(mark) ?? Infinity)) return undefined;
    // A fence inside a list item ends with the item.
    const ends = new RegExp(`^[ \\t]*(${mark}{3,})[ \\t]*$${indent >= 2 ? "|^(?=#{1,6} )" : ""}`, "gm");
    ends.lastIndex = from;
    for (let match = ends.exec(text); match !== null; match = ends.exec(text)) {
      if ((match[1] ?? marker).length >= marker.length) return ends.lastIndex;
    }
    // From here on no fence of this kind is looked for twice, whatever its length.
    shortestUnclosed.set(mark, shortestUnclosed.has(mark) ? 0 : marker.length);
    return undefined;
  };
}
