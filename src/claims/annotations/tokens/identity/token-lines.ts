import { oncePer } from "../../../../collections/once-per.js";
import { headingLines } from "../../../../outline/headings.js";
import { Outline } from "../../../../outline/outline.js";
import type { Revision } from "./occurrence.js";

export const LONG_LINE = 400;
export const HAS_WORD = /[\p{L}\d]/u;
export const LIST_ITEM = /^\s*(?:[-*+|]|\d+[.)])\s/;

/** Attributes and decorators count, since they too come before what they describe. */
const LEADS_IN_CODE = /^\s*(?:\/\/|\/\*|\*|#|--\s|;|@|\{\/\*)/;
const LEADS_IN_PROSE = /^\s*(?:\/\/|\/\*|\*\/|\*?\s*@)/;
const CODE_AFTER_COMMENT = /\*\/\W*\w/;

/** With its tokens masked, so that a line reads the same before and after it is stamped. */
export const outlineOf = oncePer((revision: Revision) => new Outline(revision.path, masked(revision)));

/** Cut short where it is very long. */
export function lineText(outline: Outline, line: number): string {
  const start = outline.startOf(line);
  return line < 0
    ? ""
    : outline.text.slice(start, Math.min(start + LONG_LINE, outline.startOf(line + 1))).trimEnd();
}

/** Whether a line is about the code that follows it. */
export function leads(outline: Outline, line: number): boolean {
  const text = lineText(outline, line);
  return (outline.isProse ? LEADS_IN_PROSE : LEADS_IN_CODE).test(text) && !CODE_AFTER_COMMENT.test(text);
}

export function isHeading(outline: Outline, line: number): boolean {
  return outline.isProse && line >= 0 && headingLines(outline)[line] === line;
}

/** The nearest line above with words that is indented less, or else the section's heading. Returns -1 for none. */
export function parentOf(outline: Outline, line: number): number {
  if (line < 0 || isHeading(outline, line)) return -1;
  for (const above of outline.ancestors(line))
    if (HAS_WORD.test(lineText(outline, above)) && !leads(outline, above)) return above;
  return outline.isProse ? (headingLines(outline)[line] ?? -1) : -1;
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
