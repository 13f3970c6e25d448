export const PROSE = /\.(?:mdx?|markdown|rst|rest|txt|adoc|asciidoc|rdoc|html?)$/i;
export const C_FAMILY = /\.(?:[ch](?:pp|xx)?|cc|hh)$/i;
const LINE_COMMENT = /\/\/|#(?:[\s#:'!](?!\[)|$)|--[\s-]/y;
/** Lines that go on with a declaration, or interrupt one, and enclose nothing themselves. */
const CONTINUATION = /[)\]{>#]|where\b|(?:public|private|protected):/y;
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
  readonly #starts: number[] = [];
  readonly #indents: number[] = [];
  readonly #parents: number[] = [];
  /** For a line of a comment, the line that opens it. */
  readonly #comments: number[] = [];

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
    this.isProse = PROSE.test(path);
    const hasHeredocs = /\.exs?$/i.test(path);
    const open: number[] = [];
    const lineEnd = /\r\n?|\n|$/g;
    let closer: string | undefined;
    for (let start = Number(text.startsWith("\uFEFF")); start < text.length; start = lineEnd.lastIndex) {
      const line = this.#starts.push(start) - 1;
      lineEnd.lastIndex = start;
      lineEnd.test(text);
      let indent = 0;
      let first = start;
      for (; text[first] === " " || text[first] === "\t"; first++)
        indent += text[first] === " " ? 1 : TAB_WIDTH - (indent % TAB_WIDTH);
      const isBlank = first === text.length || text[first] === "\n" || text[first] === "\r";

      let comment = NONE;
      if (closer !== undefined) {
        comment = this.#comments[line - 1] ?? NONE;
        if (comment === NONE) comment = line;
        if (text.slice(first, lineEnd.lastIndex).includes(closer)) closer = undefined;
      } else if (!this.isProse) {
        if (text.startsWith("/*", first) || text.startsWith("<?php /*", first)) {
          comment = line;
          if (!text.slice(first, lineEnd.lastIndex).includes("*/")) closer = "*/";
        } else if (startsAt(LINE_COMMENT, text, first)) comment = line;
        else if (hasHeredocs && /"""\s*$/.test(text.slice(first, lineEnd.lastIndex))) closer = '"""';
      }

      const nests = !isBlank && comment === NONE && (this.isProse || !startsAt(CONTINUATION, text, first));
      while (nests && (this.#indents[open.at(-1) ?? NONE] ?? NONE) >= indent) open.pop();
      this.#parents.push(
        isBlank
          ? NONE
          : nests
            ? (open.at(-1) ?? NONE)
            : (open.findLast((above) => (this.#indents[above] ?? 0) < indent) ?? NONE),
      );
      this.#indents.push(isBlank ? NONE : indent);
      this.#comments.push(comment);
      if (nests) open.push(line);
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

  isComment(line: number): boolean {
    return this.commentStart(line) !== NONE;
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

function startsAt(sticky: RegExp, text: string, offset: number): boolean {
  sticky.lastIndex = offset;
  return sticky.test(text);
}

/** Computes something about a file on first use. */
export function perFile<Result>(compute: (file: Outline) => Result): (file: Outline) => Result {
  const results = new WeakMap<Outline, Result>();
  return (file) => {
    const result = results.get(file) ?? compute(file);
    results.set(file, result);
    return result;
  };
}

/** The same for a line. Only the file that was last asked about is remembered, since files are parsed one by one. */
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
