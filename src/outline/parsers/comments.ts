import type { Range } from "../../io/syntax/source.js";
import type { Doc, FoundDeclaration } from "./parsed-declaration.js";

/** A comment with one of these is about the file, or about something that it defines itself. */
const STANDS_ALONE =
  /[*\s]@(?:module|file|fileoverview|overview|packageDocumentation|typedef|callback|event|external)(?!\S)/i;
const INTERNAL = /[*\s{]@(?:internal|private|hidden|ignore|access[ \t]+private)(?![\w-])/;

/** The blanks before an offset, or undefined if its line has something else there. */
export function indentBefore(text: string, offset: number): string | undefined {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start === 0 || "\r\n\uFEFF".includes(text.charAt(start - 1)) ? text.slice(start, offset) : undefined;
}

function lineBreaks(text: string, start: number, end: number): number {
  return text.slice(start, end).split("\n").length - 1;
}

/** The last comments that open their lines and run up to an offset with no blank line, as one range. */
export function runAbove(text: string, comments: readonly Range[], offset: number): Range | undefined {
  let start = offset;
  for (const comment of comments.toReversed()) {
    if (indentBefore(text, comment.start) === undefined || lineBreaks(text, comment.end, start) > 1) break;
    start = comment.start;
  }
  const end = comments.at(-1)?.end ?? offset;
  // Some grammars count the carriage return of a CRLF as part of a line comment.
  return start === offset ? undefined : { start, end: end - Number(text[end - 1] === "\r") };
}

export interface TagComment {
  readonly doc: Doc | undefined;
  readonly notes: readonly Range[];
  readonly isDeprecated: boolean;
  readonly isOverride: boolean;
  readonly isInternal: boolean;
}

/** What the comments above a declaration say of it, in Javadoc, JSDoc or PHPDoc. */
export function tagComment(
  text: string,
  comments: readonly Range[],
  { name, start, nameStart }: Pick<FoundDeclaration, "name" | "start" | "nameStart">,
): TagComment {
  const index = comments.findLastIndex((comment) =>
    /^\/\*\*[^/]/.test(text.slice(comment.start, comment.start + 4)),
  );
  const block = comments[index];
  const isOwn = block !== undefined && !standsAlone(text, block, name, comments[index + 1]?.start ?? start);
  const first = isOwn ? block : runAbove(text, comments.slice(index + 1), start);
  const said = text.slice(first?.start ?? start, start);
  return {
    doc: isOwn ? { start: block.start, end: block.end, syntax: "tags" } : undefined,
    notes: [{ start: first?.start ?? start, end: nameStart }],
    isDeprecated: /[*\s]@deprecated\b/.test(said),
    isOverride: /@(?:inheritdoc|override)\b/i.test(said),
    isInternal: INTERNAL.test(said),
  };
}

function standsAlone(text: string, { start, end }: Range, name: string, next: number): boolean {
  const opensFile = start < 200 && /^(?:#!.*)?\s*(?:<\?php\s*)?$/.test(text.slice(0, start));
  const comment = text.slice(start, end);
  // A comment that names its function is about that, whatever else it defines and whatever stands below it.
  const given = /[*\s]@func(?:tion)?[ \t]+(?:[\w$]+[.#~])*([\w$]+)/.exec(comment)?.[1];
  const isAboutOther = given === undefined ? STANDS_ALONE.test(comment) : given !== name;
  return isAboutOther || (opensFile && lineBreaks(text, end, next) > 1);
}
