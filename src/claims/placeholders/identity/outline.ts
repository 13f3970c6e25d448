import { PROSE_FILE } from "../find-tokens.js";
import type { Revision } from "./occurrence.js";

/** A file's lines and how they nest, in any language. Lines count from 0, and -1 is none. */
export interface Outline {
  readonly length: number;
  /** The line with its placeholders masked, and cut short where it is very long. */
  text(line: number): string;
  isComment(line: number): boolean;
  isHeading(line: number): boolean;
  indent(line: number): number;
  /** The nearest line above that is indented less, or else the section's heading. */
  parent(line: number): number;
}

export const LONG_LINE = 400;
export const HAS_WORD = /[\p{L}\d]/u;
export const LIST_ITEM = /^\s*(?:[-*+|]|\d+[.)])\s/;

/** Attributes and decorators count, since they too come before what they describe. */
const COMMENT_IN_CODE = /^\s*(?:\/\/|\/\*|\*|#|--\s|;|@|\{\/\*)/;
const COMMENT_IN_PROSE = /^\s*(?:\/\/|\/\*|\*\/|\*?\s*@)/;
const CODE_AFTER_COMMENT = /\*\/\W*\w/;
const HEADING = /^\uFEFF?(?:#{1,6}|={1,6})\s/;
const UNDERLINE = /^([=~^"'*#+-])\1{2,}\s*$/;

const outlines = new WeakMap<Revision, Outline>();

export function outlineOf(revision: Revision): Outline {
  const outline = outlines.get(revision) ?? readOutline(revision);
  outlines.set(revision, outline);
  return outline;
}

function readOutline(revision: Revision): Outline {
  const lines = masked(revision).split(/\r\n?|\n/);
  const isProse = PROSE_FILE.test(revision.path);
  const text = (line: number): string => lines[line]?.slice(0, LONG_LINE) ?? "";
  const isComment = (line: number): boolean =>
    (isProse ? COMMENT_IN_PROSE : COMMENT_IN_CODE).test(text(line)) && !CODE_AFTER_COMMENT.test(text(line));
  const isHeading = (line: number): boolean =>
    isProse &&
    (HEADING.test(text(line)) || (UNDERLINE.test(text(line + 1)) && /^[\p{L}\d`:]/u.test(text(line))));
  // YAML lets a list's items start in their key's own column.
  const indent = (line: number): number =>
    isHeading(line) ? -1 : text(line).search(/\S/) + (/^\s*- /.test(text(line)) ? 0.5 : 0);

  const parents: number[] = [];
  const open: { line: number; depth: number }[] = [];
  function parent(wanted: number): number {
    for (let line = parents.length; line <= wanted; line++) {
      const depth = indent(line);
      const nests = HAS_WORD.test(text(line)) && !isComment(line) && !/^\s*[)\]}]/.test(text(line));
      const outer = open.findLastIndex((candidate) => candidate.depth < depth);
      parents.push(open[outer]?.line ?? -1);
      if (nests) open.splice(outer + 1, open.length, { line, depth });
    }
    return parents[wanted] ?? -1;
  }
  return { length: lines.length, text, isComment, isHeading, indent, parent };
}

function masked({ text, occurrences }: Revision): string {
  let result = "";
  let from = 0;
  for (const { start, end, mask } of occurrences) {
    if (start < from) continue;
    const lineEnds = text.slice(start, end).replace(/[^\r\n]/g, "");
    result += text.slice(from, start) + mask + lineEnds;
    from = end;
  }
  return result + text.slice(from);
}
