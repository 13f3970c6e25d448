import type { Subject } from "../rule/annotations/statement.js";
import { headOf } from "./declaration.js";
import { headingLines, opensSection } from "./headings.js";
import type { Outline } from "./outline.js";
import { place, term } from "./subject.js";

/** A line that is only code in backticks, after an optional label such as `Class:`. */
const QUOTED_TERM = /^(?:#+ |[*-] )?(?:[\w ]+: )?(?::[\w:]+:)?`+([^`]+)`+$/;

export function quotedTerm(head: string): string | undefined {
  return QUOTED_TERM.exec(head)?.[1];
}

/** What the section around a line of a document is about. `isDirect` is false for a line inside a list or a note. */
export function sectionTerm(file: Outline, line: number, isDirect: boolean): Subject {
  const heading = headingLines(file)[line] ?? -1;
  const title = headOf(file, heading);
  const written = quotedTerm(title);
  if (written === undefined) return heading === -1 ? place("") : place(title.replace(/^#+ /, ""));
  return namedTerm(written, isDirect && opensSection(file, heading, line));
}

/** `fs.promises.open(path)` is `open` in `promises`, and `--dry-run=MODE` is `dry-run`. */
export function namedTerm(written: string, isDirect: boolean, outer = ""): Subject {
  const path = /^(?:new |[-:'"\\]+)?([\w-]+(?:(?:\.|::|#)[\w-]+)*)(?:$|[(=['":]| [<[=]|(?<=^--\S+) )/.exec(
    written,
  )?.[1];
  if (path === undefined) return place(written, outer);
  const parts = path.split(/\.|::|#/);
  return (isDirect ? term : place)(parts.at(-1) ?? path, parts.at(-2) ?? outer);
}
