import { oncePer } from "../collections/once-per.js";
import type { Outline } from "./outline.js";

const CODE_DIRECTIVE = "code|code-block|code-cell|sourcecode|parsed-literal|doctest|testcode|raw";
const OPENS_RST_LITERAL = new RegExp(String.raw`^\s*\.\. +(?:${CODE_DIRECTIVE})::|^(?!\s*\.\. ).*::$`);
/** Two dots that start no directive, target, footnote or substitution. */
const OPENS_RST_COMMENT = /^\s*\.\.(?:$| +(?![ _[|]|[\w:.+-]+ ?::))/;
const FENCE = /^\s*(`{3,}|~{3,})([^`]*)$/;
const MYST_DIRECTIVE = new RegExp(String.raw`^\{(?!(?:${CODE_DIRECTIVE})\})`);

/** Whether a line is an example of markup or commented out, and not markup. */
export function isInLiteralBlock(file: Outline, line: number): boolean {
  if (fencedLines(file).has(line)) return true;
  for (const above of file.ancestors(line))
    if (OPENS_RST_LITERAL.test(file.line(above)) || opensComment(file, above)) return true;
  return false;
}

/** An empty comment before a blank line has no body: what is indented below it is a quotation. */
function opensComment(file: Outline, line: number): boolean {
  const text = file.line(line);
  return OPENS_RST_COMMENT.test(text) && !(text.trim() === ".." && file.isBlank(line + 1));
}

export function isMarkdown({ path }: Outline): boolean {
  return /\.(?:mdx?|markdown)$/i.test(path);
}

/** The lines inside Markdown's code fences. A MyST directive is fenced too, but its content is not code. */
export const fencedLines = oncePer((file: Outline): ReadonlySet<number> => {
  const lines = new Set<number>();
  if (!isMarkdown(file)) return lines;
  const open: { fence: string; isCode: boolean }[] = [];
  for (let line = 0; line < file.lineCount; line++) {
    const [, fence, info = ""] = FENCE.exec(file.line(line)) ?? [];
    const inner = open.at(-1);
    if (inner !== undefined && info === "" && fence?.startsWith(inner.fence)) open.pop();
    else if (inner?.isCode) lines.add(line);
    else if (fence !== undefined) open.push({ fence, isCode: !MYST_DIRECTIVE.test(info.trim()) });
  }
  return lines;
});
