import { lineAround, lineAt } from "../../../io/syntax/source.js";
import type { Occurrence } from "./occurrence.js";
import { HAS_WORD, LIST_ITEM, LONG_LINE, outlineOf, type Outline } from "./outline.js";
import { wordingOf, wordsOf, type Wording } from "./words.js";

/** What tells a placeholder from others that look like it. */
export interface Context {
  /** Its line, with the lines that are indented under it. */
  readonly own: Wording;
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
  readonly body: Wording;
  /** The nearest lines on each side of all that. */
  readonly above: string;
  readonly below: string;
}

const BODY_LINES = 12;
const LONGEST_COMMENT = 300;

const contexts = new WeakMap<Occurrence, Context>();

export function contextOf(occurrence: Occurrence): Context {
  const context = contexts.get(occurrence) ?? readContext(occurrence);
  contexts.set(occurrence, context);
  return context;
}

function readContext(occurrence: Occurrence): Context {
  const outline = outlineOf(occurrence.revision);
  const line = lineAt(occurrence.revision, occurrence.start) - 1;
  const isLeading = outline.isComment(line);
  const { subject, own, body, first, last } = (isLeading ? inComment : inText)(outline, line);
  const textOf = (lines: readonly number[]): string => lines.map((at) => outline.text(at)).join("\n");
  const declaration =
    /[([]\s*$/.test(outline.text(subject)) && isLeading
      ? textOf([subject, subject + 1])
      : outline.text(subject);
  const nameAt = (at: number, text = outline.text(at)): string =>
    wordsOf(outline.isHeading(at) ? text : nameIn(text));
  const scope: number[] = [];
  const innermost = isLeading && subject === -1 ? line : subject;
  for (let at = outline.parent(innermost); at !== -1; at = outline.parent(at)) scope.push(at);
  return {
    own: wordingOf(`${excerptOfLongLine(occurrence) ?? outline.text(line)}\n${textOf(own)}`),
    isLeading,
    subject: wordsOf(declaration),
    name: nameAt(subject, declaration),
    scope: scope.map((at) => nameAt(at)).join(" "),
    anchors: [subject, ...scope].filter((at) => at !== -1).map((at) => wordsOf(outline.text(at))),
    body: wordingOf(textOf(body)),
    above: wordsOf(outline.text(nearestWords(outline, first, -1))),
    below: wordsOf(outline.text(nearestWords(outline, last, 1))),
  };
}

/** Line numbers. `first` and `last` bound all the others. */
interface Parts {
  readonly subject: number;
  readonly own: readonly number[];
  readonly body: readonly number[];
  readonly first: number;
  readonly last: number;
}

function inComment(outline: Outline, line: number): Parts {
  const before = run(line, -1, LONGEST_COMMENT, (at) => outline.isComment(at)).reverse();
  // An attribute's arguments may take lines of their own.
  const continues = (at: number): boolean =>
    outline.indent(at) > outline.indent(line) + 1 || /^\s*[)\]}]+\s*$/.test(outline.text(at));
  const after = run(line, 1, LONGEST_COMMENT, (at) => outline.isComment(at) || continues(at));
  const last = (after.at(-1) ?? line) + 1;
  return {
    subject: HAS_WORD.test(outline.text(last)) ? last : -1,
    own: [],
    body: [...before.slice(0, BODY_LINES), ...after.slice(0, BODY_LINES)],
    first: before[0] ?? line,
    last,
  };
}

function inText(outline: Outline, line: number): Parts {
  const subject = outline.parent(line);
  const isNested = (at: number): boolean =>
    !outline.isHeading(line) && outline.indent(at) > outline.indent(line);
  const isBlank = (at: number): boolean => outline.text(at).trim() === "";
  const own = run(line, 1, BODY_LINES, (at) => isNested(at) || (isBlank(at) && isNested(at + 1)));
  const standsAlone = own.length > 0 || LIST_ITEM.test(outline.text(line)) || outline.isHeading(line);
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
  return line + step * (1 + run(line, step, BODY_LINES, (at) => !HAS_WORD.test(outline.text(at))).length);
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
