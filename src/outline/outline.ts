import type { ParsedDeclaration } from "./parsers/parsed-declaration.js";

export const PROSE = /\.(?:mdx?|markdown|rst|rest|txt|adoc|asciidoc|rdoc|html?)$/i;
export const C_FAMILY = /\.(?:[ch](?:pp|xx)?|cc|hh)$/i;
const BLOCK_COMMENT = /(?:<\?php )?\/\*/y;
const LINE_COMMENT = /\/\/|#(?:[\s#:'!](?!\[)|$)|--[\s-]/y;
/** Lines that go on with a declaration, or interrupt one, and enclose nothing themselves. */
const CONTINUATION = /[)\]{>#]|where\b|(?:public|private|protected):/y;
const CODE_AFTER_COMMENT = /[ \t]*[\w$@"']/y;
/** The first characters of those, which spare most lines a regular expression. */
const MAY_OPEN_COMMENT = tableOf("/<#-");
const MAY_CONTINUE = tableOf(")]{>#wp");
const TAB = 0x09;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;
const TAB_WIDTH = 8;
/** No annotation starts further into its line than this, so a long line is never searched once for each match. */
const LONGEST_LEAD = 300;
const NONE = -1;

/** How far a file has been read. */
interface Cursor {
  readonly isProse: boolean;
  readonly hasHeredocs: boolean;
  /** The text, with a line feed for each lone carriage return. */
  readonly breaks: string;
  /** Where the first unread line starts. */
  next: number;
  /** The last line that may enclose others. */
  open: number;
  /** The line that opens the last block comment, and where that ends. */
  block: number;
  blockEnd: number;
}

/**
 * A file's lines, and how they nest by indentation. That is all the structure that the languages with annotations
 * share, and it reads a file from any year of a project's history. Lines count from 0.
 */
export class Outline {
  readonly path: string;
  readonly text: string;
  readonly #parse: (() => readonly ParsedDeclaration[] | undefined) | undefined;
  #parsed: { readonly declarations: readonly ParsedDeclaration[] | undefined } | undefined;
  readonly #starts: number[] = [];
  readonly #indents: number[] = [];
  readonly #parents: number[] = [];
  /** For a line of a comment, the line that opens it. */
  readonly #comments: number[] = [];
  /** For a line whose code follows the end of a comment, where that code starts. */
  #codeStarts: Map<number, number> | undefined;
  #cursor: Cursor | undefined;

  constructor(path: string, text: string, parse?: () => readonly ParsedDeclaration[] | undefined) {
    this.#parse = parse;
    this.path = path;
    this.text = text;
  }

  get isProse(): boolean {
    return (this.#cursor ?? this.#start()).isProse;
  }

  /** Where the file has a parser. These then count in place of what its lines seem to declare. */
  get parsed(): readonly ParsedDeclaration[] | undefined {
    return this.#parse && (this.#parsed ??= { declarations: this.#parse() }).declarations;
  }

  #start(): Cursor {
    const { path, text } = this;
    return (this.#cursor = {
      isProse: PROSE.test(path),
      hasHeredocs: /\.exs?$/i.test(path),
      // One character for another, so offsets stay.
      breaks: text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text,
      next: Number(text.startsWith("\uFEFF")),
      open: NONE,
      block: NONE,
      blockEnd: 0,
    });
  }

  /** Reads on until it has a line, and the line of an offset. Most questions are about the top of a file. */
  #readTo(lastLine: number, offset: number): void {
    const { text } = this;
    const [starts, indents, parents, comments] = [this.#starts, this.#indents, this.#parents, this.#comments];
    const cursor = this.#cursor ?? this.#start();
    const { isProse, hasHeredocs, breaks } = cursor;
    let { next: start, open, block, blockEnd } = cursor;
    for (let end = 0; start < text.length && (starts.length <= lastLine || start <= offset); start = end) {
      const line = starts.push(start) - 1;
      let indent = 0;
      let first = start;
      let lead = text.charCodeAt(first);
      while (lead === SPACE || lead === TAB) {
        indent += lead === SPACE ? 1 : TAB_WIDTH - (indent % TAB_WIDTH);
        lead = ++first < text.length ? text.charCodeAt(first) : LINE_FEED;
      }
      end =
        lead === LINE_FEED
          ? Math.min(first + 1, text.length)
          : breaks.indexOf("\n", first) + 1 || text.length;
      const isBlank = lead === LINE_FEED || lead === CARRIAGE_RETURN;

      let comment = NONE;
      if (start < blockEnd) comment = block;
      else if (!isProse) {
        if (MAY_OPEN_COMMENT[lead] === 1 && startsAt(BLOCK_COMMENT, text, first)) {
          comment = block = line;
          blockEnd = endOf(text, "*/", first);
        } else if (MAY_OPEN_COMMENT[lead] === 1 && startsAt(LINE_COMMENT, text, first)) comment = line;
        else if (hasHeredocs && /"""\s*$/.test(text.slice(first, end))) {
          block = line + 1;
          blockEnd = endOf(text, '"""', end);
        }
      }
      if (
        !hasHeredocs &&
        start < blockEnd &&
        blockEnd < end &&
        startsAt(CODE_AFTER_COMMENT, text, blockEnd)
      ) {
        comment = NONE;
        (this.#codeStarts ??= new Map()).set(line, blockEnd);
      }

      let parent = isBlank ? NONE : open;
      while (parent !== NONE && indents[parent]! >= indent) parent = parents[parent]!;
      parents.push(parent);
      indents.push(isBlank ? NONE : indent);
      comments.push(comment);
      if (isBlank || comment !== NONE) continue;
      if (isProse || MAY_CONTINUE[lead] !== 1 || !startsAt(CONTINUATION, text, first)) open = line;
    }
    cursor.next = start;
    cursor.open = open;
    cursor.block = block;
    cursor.blockEnd = blockEnd;
  }

  hasLine(line: number): boolean {
    if (line >= this.#starts.length) this.#readTo(line, NONE);
    return line >= 0 && line < this.#starts.length;
  }

  get lineCount(): number {
    this.#readTo(NONE, this.text.length);
    return this.#starts.length;
  }

  startOf(line: number): number {
    return this.hasLine(line) ? this.#starts[line]! : this.text.length;
  }

  /** Empty outside the file. */
  line(line: number): string {
    return line < 0 ? "" : this.text.slice(this.startOf(line), this.startOf(line + 1)).trimEnd();
  }

  /** The line without a comment that ends before its code. */
  code(line: number): string {
    const end = this.startOf(line + 1);
    const start = this.#codeStarts?.get(line);
    return start === undefined ? this.line(line) : this.text.slice(start, end).trimEnd();
  }

  lineOf(offset: number): number {
    this.#readTo(NONE, offset);
    let low = 0;
    for (let high = this.#starts.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (this.#starts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low;
  }

  /** What precedes an offset on its line. */
  before(offset: number): string {
    const start = this.startOf(this.lineOf(offset));
    return offset - start > LONGEST_LEAD ? "…" : this.text.slice(start, offset);
  }

  isBlank(line: number): boolean {
    return this.indent(line) === NONE;
  }

  indent(line: number): number {
    return this.hasLine(line) ? this.#indents[line]! : NONE;
  }

  /** Whether the line has a comment and no code. */
  isComment(line: number): boolean {
    return this.commentStart(line) !== NONE;
  }

  /** Whether an offset is in a comment that no code precedes on its line. */
  isInComment(offset: number): boolean {
    const line = this.lineOf(offset);
    return this.isComment(line) || offset < (this.#codeStarts?.get(line) ?? 0);
  }

  commentStart(line: number): number {
    return this.hasLine(line) ? this.#comments[line]! : NONE;
  }

  /** The less indented lines above this one, nearest first. */
  *ancestors(line: number): Generator<number> {
    if (!this.hasLine(line)) return;
    for (let above = this.#parents[line]!; above !== NONE; above = this.#parents[above]!) yield above;
  }
}

function tableOf(characters: string): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) =>
    Number(characters.includes(String.fromCharCode(code))),
  );
}

function endOf(text: string, closer: string, from: number): number {
  const at = text.indexOf(closer, from);
  return at === -1 ? text.length : at + closer.length;
}

function startsAt(sticky: RegExp, text: string, offset: number): boolean {
  sticky.lastIndex = offset;
  return sticky.test(text);
}

/** Computes something about a line on first use. Only the file that was last asked about is remembered, since files are parsed one by one. */
export function perLine<Result>(
  compute: (file: Outline, line: number) => Result,
): (file: Outline, line: number) => Result {
  let current: Outline | undefined;
  let results = new Map<number, Result>();
  return (file, line) => {
    if (file !== current) [current, results] = [file, new Map<number, Result>()];
    const known = results;
    let result = known.get(line);
    if (result === undefined && !known.has(line)) known.set(line, (result = compute(file, line)));
    return result as Result;
  };
}
