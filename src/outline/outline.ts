import type { ParsedDeclaration } from "./parsers/parsed-declaration.js";

export const PROSE = /\.(?:mdx?|markdown|rst|rest|txt|adoc|asciidoc|rdoc|html?)$/i;
export const C_FAMILY = /\.(?:[ch](?:pp|xx)?|cc|hh)$/i;
const LINE_COMMENT = /\/\/|#(?:[\s#:'!](?!\[)|$)|--[\s-]/y;
/** Lines that go on with a declaration, or interrupt one, and enclose nothing themselves. */
const CONTINUATION = /[)\]{>#]|where\b|(?:public|private|protected):/y;
const CODE_AFTER_COMMENT = /[ \t]*[\w$@"']/y;
const TAB_WIDTH = 8;
/** No annotation starts further into its line than this, so a long line is never searched once for each match. */
const LONGEST_LEAD = 300;
const NONE = -1;

/**
 * A file's lines, and how they nest by indentation. That is all the structure that the languages with annotations
 * share, and it reads a file from any year of a project's history. Lines count from 0.
 */
export class Outline {
  readonly path: string;
  readonly text: string;
  readonly isProse: boolean;
  /** Where the file was parsed. These then count in place of what its lines seem to declare. */
  readonly parsed: readonly ParsedDeclaration[] | undefined;
  readonly #starts: number[] = [];
  readonly #indents: number[] = [];
  readonly #parents: number[] = [];
  /** For a line of a comment, the line that opens it. */
  readonly #comments: number[] = [];
  /** For a line whose code follows the end of a comment, where that code starts. */
  readonly #codeStarts = new Map<number, number>();

  constructor(path: string, text: string, parsed?: readonly ParsedDeclaration[]) {
    this.parsed = parsed;
    this.path = path;
    this.text = text;
    this.isProse = PROSE.test(path);
    const hasHeredocs = /\.exs?$/i.test(path);
    // One character for another, so offsets stay.
    const breaks = text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
    const open: number[] = [];
    let block = NONE;
    let blockEnd = 0;
    for (let start = Number(text.startsWith("\uFEFF")), end = 0; start < text.length; start = end) {
      const line = this.#starts.push(start) - 1;
      end = breaks.indexOf("\n", start) + 1 || text.length;
      let indent = 0;
      let first = start;
      for (; text[first] === " " || text[first] === "\t"; first++)
        indent += text[first] === " " ? 1 : TAB_WIDTH - (indent % TAB_WIDTH);
      const lead = text[first];
      const isBlank = lead === undefined || lead === "\n" || lead === "\r";

      let comment = NONE;
      if (start < blockEnd) comment = block;
      else if (!this.isProse) {
        if (lead === "/" ? text[first + 1] === "*" : lead === "<" && text.startsWith("<?php /*", first)) {
          comment = block = line;
          blockEnd = endOf(text, "*/", first);
        } else if ((lead === "/" || lead === "#" || lead === "-") && startsAt(LINE_COMMENT, text, first))
          comment = line;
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
        this.#codeStarts.set(line, blockEnd);
      }

      const nests = !isBlank && comment === NONE && (this.isProse || !startsAt(CONTINUATION, text, first));
      let depth = isBlank ? 0 : open.length;
      while (depth > 0 && this.#indents[open[depth - 1]!]! >= indent) depth--;
      this.#parents.push(depth > 0 ? open[depth - 1]! : NONE);
      this.#indents.push(isBlank ? NONE : indent);
      this.#comments.push(comment);
      if (!nests) continue;
      while (open.length > depth) open.pop();
      open.push(line);
    }
  }

  get lineCount(): number {
    return this.#starts.length;
  }

  startOf(line: number): number {
    return this.#starts[line] ?? this.text.length;
  }

  /** Empty outside the file. */
  line(line: number): string {
    return line < 0 ? "" : this.text.slice(this.startOf(line), this.startOf(line + 1)).trimEnd();
  }

  /** The line without a comment that ends before its code. */
  code(line: number): string {
    const start = this.#codeStarts.get(line);
    return start === undefined ? this.line(line) : this.text.slice(start, this.startOf(line + 1)).trimEnd();
  }

  lineOf(offset: number): number {
    let low = 0;
    for (let high = this.#starts.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (this.startOf(middle) <= offset) low = middle;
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
    return this.#indents[line] ?? NONE;
  }

  /** Whether the line has a comment and no code. */
  isComment(line: number): boolean {
    return this.commentStart(line) !== NONE;
  }

  /** Whether an offset is in a comment that no code precedes on its line. */
  isInComment(offset: number): boolean {
    const line = this.lineOf(offset);
    return this.isComment(line) || offset < (this.#codeStarts.get(line) ?? 0);
  }

  commentStart(line: number): number {
    return this.#comments[line] ?? NONE;
  }

  /** The less indented lines above this one, nearest first. */
  *ancestors(line: number): Generator<number> {
    for (let above = this.#parents[line] ?? NONE; above !== NONE; above = this.#parents[above] ?? NONE)
      yield above;
  }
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
  const results = new Map<number, Result>();
  return (file, line) => {
    if (file !== current) results.clear();
    current = file;
    if (!results.has(line)) results.set(line, compute(file, line));
    return results.get(line) as Result;
  };
}
