import { oncePer } from "../collections/once-per.js";
import { fencedLines, isMarkdown } from "./literal-blocks.js";
import type { Outline } from "./outline.js";

const UNDERLINE = /^([=\-~^"'`#*+.:_])\1{2,}$/;
const LONGEST_OPENING = 300;

/** For each line of a document, the line of the heading that it is under, or -1. */
export const headingLines = oncePer((file: Outline): readonly number[] => {
  const isHeading = isMarkdown(file)
    ? (line: number): boolean => /^#{1,6} /.test(file.line(line)) && !fencedLines(file).has(line)
    : (line: number): boolean => file.indent(line) === 0 && UNDERLINE.test(file.line(line + 1));
  let heading = -1;
  return Array.from({ length: file.lineCount }, (_, line) => (heading = isHeading(line) ? line : heading));
});

/** Whether only blank lines, an underline or a block of metadata stand between a heading and a line. */
export function opensSection(file: Outline, heading: number, line: number): boolean {
  if (line - heading > LONGEST_OPENING) return false;
  let first = heading + 1;
  while (first < line && (file.isBlank(first) || UNDERLINE.test(file.line(first)))) first++;
  if (first === line) return true;
  if (!file.line(first).startsWith("<!--")) return false;
  return file.text.indexOf("-->", file.startOf(first)) > file.startOf(line);
}
