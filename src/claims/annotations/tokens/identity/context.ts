import { oncePer } from "../../../../collections/once-per.js";
import { lineAround, lineAt } from "../../../../io/syntax/source.js";
import type { Outline } from "../../../../outline/outline.js";
import type { Occurrence } from "./occurrence.js";
import {
  HAS_WORD,
  isHeading,
  leads,
  lineText,
  LIST_ITEM,
  LONG_LINE,
  outlineOf,
  parentOf,
} from "./token-lines.js";
import { phraseOf, wordsOf, type Phrase } from "./words.js";

/** What tells a placeholder from others that look like it. */
export interface TokenContext {
  /** Its line, with the lines that are indented under it. */
  readonly own: Phrase;
  /** It is in a comment, and so about the code that follows. Any other is about what it is nested in. */
  readonly isLeading: boolean;
  /** The words of that code or heading, and its name alone. */
  readonly subject: string;
  readonly name: string;
  /** The names that the subject is nested in. */
  readonly scope: string;
  /** The words of the subject's line, and of each line that it is nested in. */
  readonly anchors: readonly string[];
  /** The rest of its comment, or the text that it is attached to. */
  readonly body: Phrase;
  /** The nearest lines on each side of all that. */
  readonly above: string;
  readonly below: string;
}

/** In a one-line comment, the description before the tag is about the subject, and is reworded freely. */
const BEFORE_TAG = /^\s*\/\*[^@]*\s(?=@\w)/;
const BODY_LINES = 12;
const LONGEST_COMMENT = 300;

export const contextOf = oncePer(readContext);

function readContext(occurrence: Occurrence): TokenContext {
  const outline = outlineOf(occurrence.revision);
  const line = lineAt(occurrence.revision, occurrence.start) - 1;
  const isLeading = leads(outline, line);
  const { subject, own, body, first, last } = (isLeading ? inComment : inText)(outline, line);
  const textOf = (lines: readonly number[]): string => lines.map((at) => lineText(outline, at)).join("\n");
  const declaration =
    /[([]\s*$/.test(lineText(outline, subject)) && isLeading
      ? textOf([subject, subject + 1])
      : lineText(outline, subject);
  const nameAt = (at: number, text = lineText(outline, at)): string =>
    wordsOf(isHeading(outline, at) ? text : nameIn(text));
  const scope: number[] = [];
  const innermost = isLeading && subject === -1 ? line : subject;
  for (let at = parentOf(outline, innermost); at !== -1; at = parentOf(outline, at)) scope.push(at);
  return {
    own: phraseOf(
      `${excerptOfLongLine(occurrence) ?? lineText(outline, line).replace(BEFORE_TAG, "")}\n${textOf(own)}`,
    ),
    isLeading,
    subject: wordsOf(declaration),
    name: nameAt(subject, declaration),
    scope: scope.map((at) => nameAt(at)).join(" "),
    anchors: [subject, ...scope].filter((at) => at !== -1).map((at) => wordsOf(lineText(outline, at))),
    body: phraseOf(textOf(body)),
    above: wordsOf(lineText(outline, nearestWords(outline, first, -1))),
    below: wordsOf(lineText(outline, nearestWords(outline, last, 1))),
  };
}

/** Line numbers. `first` and `last` bound all the others. */
interface ContextLines {
  readonly subject: number;
  readonly own: readonly number[];
  readonly body: readonly number[];
  readonly first: number;
  readonly last: number;
}

function inComment(outline: Outline, line: number): ContextLines {
  const before = run(line, -1, LONGEST_COMMENT, (at) => leads(outline, at)).reverse();
  // An attribute's arguments may take lines of their own.
  const continues = (at: number): boolean =>
    outline.indent(at) > outline.indent(line) + 1 || /^\s*[)\]}]+\s*$/.test(lineText(outline, at));
  const after = run(line, 1, LONGEST_COMMENT, (at) => leads(outline, at) || continues(at));
  const last = (after.at(-1) ?? line) + 1;
  return {
    subject: HAS_WORD.test(lineText(outline, last)) ? last : -1,
    own: [],
    body: [...before.slice(0, BODY_LINES), ...after.slice(0, BODY_LINES)],
    first: before[0] ?? line,
    last,
  };
}

function inText(outline: Outline, line: number): ContextLines {
  const subject = parentOf(outline, line);
  const isNested = (at: number): boolean =>
    !isHeading(outline, line) && outline.indent(at) > outline.indent(line);
  const isBlank = (at: number): boolean => lineText(outline, at).trim() === "";
  const own = run(line, 1, BODY_LINES, (at) => isNested(at) || (isBlank(at) && isNested(at + 1)));
  const standsAlone = own.length > 0 || LIST_ITEM.test(lineText(outline, line)) || isHeading(outline, line);
  const previous = nearestWords(outline, line, -1);
  const body = standsAlone || previous === subject ? [] : [previous];
  return { subject, own, body, first: line, last: own.at(-1) ?? line };
}

/** The lines next to one, in one direction, for as long as they pass a test. */
function run(line: number, step: number, limit: number, passes: (line: number) => boolean): number[] {
  const lines: number[] = [];
  for (let at = line + step; at >= 0 && lines.length < limit && passes(at); at += step) lines.push(at);
  return lines;
}

function nearestWords(outline: Outline, line: number, step: number): number {
  return (
    line + step * (1 + run(line, step, BODY_LINES, (at) => !HAS_WORD.test(lineText(outline, at))).length)
  );
}

/** The declared name, and the first string, which is all that tells `on("save")` from `on("load")`. */
function nameIn(code: string): string {
  // A hook is known by its long string, however the statement around the call is written.
  const hook = /^[^{]*?\w\(\s*["']([a-z]+(?:_[a-z]+){2,})["']/.exec(code)?.[1];
  if (hook !== undefined) return hook;
  const bare = code.replace(/^\s*(?:func\s*\(.*?\)|\.\. [\w:-]+::)|\([a-z]+\)(?= fn )|<[^<>]*>/g, " ");
  const head = bare.split(/[(=;{,]|:(?:\s|$)|\s(?:extends|implements|<)\s/, 1)[0] ?? "";
  const name = /[\p{L}\d_$.-]+(?=[^\p{L}\d_$.-]*$)/u.exec(head)?.[0];
  return name === undefined ? code : `${name} ${/\(\s*(["'].*?["'])/.exec(code)?.[1] ?? ""}`;
}

function excerptOfLongLine({ revision, start, end, mask }: Occurrence): string | undefined {
  const line = lineAround(revision, start);
  if (line.end - line.start < LONG_LINE) return undefined;
  const reach = LONG_LINE / 4;
  const before = revision.text.slice(Math.max(line.start, start - reach), start);
  return before + mask + revision.text.slice(end, Math.min(line.end, end + reach));
}
