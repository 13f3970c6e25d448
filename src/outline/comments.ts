import type { Outline } from "./outline.js";

/** A block comment, or line comments that follow each other. */
export interface Comment {
  readonly first: number;
  readonly last: number;
  /** Its whole lines. */
  readonly text: string;
}

/** Code, whose strings may have anything in them, up to the start of a comment. */
const CODE = /^(?:[^"'`/#]|\/(?![/*])|#(?! )|(["'`])(?:(?!\1)[^\\]|\\.)*\1)+(?=\/[/*]|# )/;

/** Annotations are read in order, so remembering one comment keeps the work linear. */
let latest: { readonly file: Outline; readonly comment: Comment } | undefined;

/** The comment that a line is part of. For a line with code, that line alone. */
export function commentAt(file: Outline, line: number): Comment {
  if (latest?.file === file && latest.comment.first <= line && line <= latest.comment.last)
    return latest.comment;
  let [first, last] = [line, line];
  if (isLineComment(file, line)) {
    while (isLineComment(file, first - 1)) first--;
    while (isLineComment(file, last + 1)) last++;
  } else if (file.isComment(line)) {
    first = file.commentStart(line);
    while (file.commentStart(last + 1) === first) last++;
  }
  const comment = { first, last, text: file.text.slice(file.startOf(first), file.startOf(last + 1)) };
  latest = { file, comment };
  return comment;
}

function isLineComment(file: Outline, line: number): boolean {
  return line >= 0 && file.commentStart(line) === line && /^\s*(?:\/\/|#|--)/.test(file.line(line));
}

/** Computes something about a comment on first use. */
export function perComment<Result>(
  compute: (file: Outline, comment: Comment) => Result,
): (file: Outline, line: number) => Result {
  let known: { readonly comment: Comment; readonly result: Result } | undefined;
  return (file, line) => {
    const comment = commentAt(file, line);
    if (known?.comment !== comment) known = { comment, result: compute(file, comment) };
    return known.result;
  };
}

/** For an offset in a comment that follows code on its line: that comment, from its opener up to the offset. */
export function trailingComment(file: Outline, offset: number): string | undefined {
  if (file.isProse || file.isInComment(offset)) return undefined;
  const before = file.before(offset);
  const code = CODE.exec(before)?.[0];
  return code === undefined || before.includes("*/", code.length) ? undefined : before.slice(code.length);
}
