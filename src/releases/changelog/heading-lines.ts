import {
  CONFLICT_MARKER,
  CONFLICT_REASON,
  errorAt,
  type Range,
  type Source,
} from "../../io/syntax/source.js";
import type { ChangelogFormat } from "./formats.js";

/** A line that may start a section. Its range covers an underline too. */
export interface HeadingLine extends Range {
  readonly title: string;
  /** Absent for a plain line, which only its words can make a heading. */
  readonly level: number | undefined;
}

const BLANK_OR_LIST_ITEM = /^[ \t]*(?:[-*+][ \t](?![ \t]*(?:```|~~~))|$)/;
const GNU_HEADING = /^\* (?:(?:Noteworthy |Major )?[Cc]hanges in |Version \d|Release \d)/;
const MARKED = /^ {0,3}(?:(#{1,6})(?!#)|(={1,6})(?=[ \t])|<h([1-6])\b[^>]*>)(.*)/i;
const UNDERLINE = /\r?\n {0,3}([=~^+*#"'_-])\1+[ \t]*$/my;
const LONGEST_HEADING = 1000;

export function* headingLines(source: Source, format: ChangelogFormat): Generator<HeadingLine> {
  const { text } = source;
  const fenceEnd = fenceCloser(text);
  const levelOf = underlineLevels(format);
  let lastCommentEnd: number | undefined;
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = endOfLine(text, start);
    // Blank lines and list items are most of a changelog, and are passed over by their first characters.
    const first = text[start];
    const isItem = (first === "-" || (first === "*" && !format.isFreeForm)) && text[start + 1] === " ";
    if (end === start || (isItem && text[start + 2] !== "`" && text[start + 2] !== "~")) continue;
    const line = text.slice(start, text[end - 1] === "\r" ? end - 1 : end);
    if (BLANK_OR_LIST_ITEM.test(line) && !(format.isFreeForm && GNU_HEADING.test(line))) continue;
    if (CONFLICT_MARKER.test(line)) throw errorAt(source, start, CONFLICT_REASON);
    const fence = first === "#" ? undefined : format.fence?.exec(line);
    if (fence) {
      end = fenceEnd(fence[2] ?? "", fence[1]?.length ?? 0, end) ?? end;
    } else if (line.trimStart().startsWith("<!--") && !line.includes("-->")) {
      if (end < (lastCommentEnd ??= text.lastIndexOf("-->"))) end = endOfLine(text, text.indexOf("-->", end));
    } else if (line.length <= LONGEST_HEADING) {
      const heading = headingAt(text, line, start, format, levelOf);
      if (heading === undefined) continue;
      yield heading;
      if (heading.end > end) end = endOfLine(text, heading.end);
    }
  }
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end === -1 ? text.length : end;
}

function headingAt(
  text: string,
  line: string,
  start: number,
  format: ChangelogFormat,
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
  if (format.isFreeForm && /\d release notes\s*$/i.test(line)) return { title: line, level: 1, start, end };
  return /^\s/.test(line) ? undefined : { title: line, level: undefined, start, end };
}

function underlineLevels({ underlines }: ChangelogFormat): (underline: string) => number {
  let seen = "";
  return (underline) => {
    if (underlines !== "") return underlines.indexOf(underline) + 1 || underlines.length;
    if (!seen.includes(underline)) seen += underline;
    return seen.indexOf(underline) + 1;
  };
}

/** Finds the end of a code fence's last line. One that is never closed hides nothing. */
function fenceCloser(text: string): (marker: string, indent: number, from: number) => number | undefined {
  const shortestUnclosed = new Map<string, number>();
  return (marker, indent, from) => {
    const mark = marker.charAt(0);
    if (marker.length >= (shortestUnclosed.get(mark) ?? Infinity)) return undefined;
    // A fence inside a list item ends with the item.
    const ends = new RegExp(`^[ \\t]*([${mark}]{3,})[ \\t]*$${indent >= 2 ? "|^(?=#{1,6} )" : ""}`, "gm");
    ends.lastIndex = from;
    for (let match = ends.exec(text); match !== null; match = ends.exec(text)) {
      if ((match[1] ?? marker).length >= marker.length)
        return match[1] === undefined ? match.index - 1 : endOfLine(text, ends.lastIndex);
    }
    // From here on no fence of this kind is looked for twice, whatever its length.
    shortestUnclosed.set(mark, shortestUnclosed.has(mark) ? 0 : marker.length);
    return undefined;
  };
}
