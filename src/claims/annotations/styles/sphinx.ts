import { isInLiteralBlock } from "../../../outline/literal-blocks.js";
import type { Outline } from "../../../outline/outline.js";
import { writtenIn, type Style } from "./style.js";

const NAME = "(?:version-?(?:added|changed|deprecated)|deprecated)";
const DIRECTIVE = new RegExp(
  String.raw`(?:\.\. +(?<rst>${NAME}) ?::|(?:\`{3}|:{3})\{(?<myst>${NAME})\})[ \t]*(?<written>\S.*)`,
  "g",
);
const LONGEST_BODY = 12;

/** Sphinx's directives, in reStructuredText, MyST and docstrings. */
export const sphinx: Style = {
  hint: /version-?(?:added|changed|deprecated)|deprecated(?: ?::|\})/,
  *find(file) {
    for (const match of file.text.matchAll(DIRECTIVE)) {
      const { rst, myst = "" } = match.groups ?? {};
      const line = file.lineOf(match.index);
      const opensLine = /^[\s#:*/`]*(?:r?"""|r?''')?\s*$/.test(file.before(match.index));
      if (!opensLine || isInLiteralBlock(file, line)) continue;
      const { start, written } = writtenIn(match);
      const name = rst ?? myst;
      yield {
        start,
        written: [written, ...(rst ? indentedBody(file, line, match.index) : fencedBody(file, line))].join(
          " ",
        ),
        role: name.endsWith("added") ? "added" : name.endsWith("changed") ? "changed" : "deprecated",
        subject: file.isComment(line) ? "next" : "enclosing",
      };
    }
  },
};

function* indentedBody(file: Outline, line: number, offset: number): Generator<string> {
  const column = file.before(offset).length;
  for (let below = line + 1; below <= line + LONGEST_BODY; below++) {
    const start = file.line(below).search(file.isComment(line) ? /[^\s#:*/]/ : /\S/);
    if (start > column) yield file.line(below).slice(start);
    else if (start !== -1) return;
  }
}

function* fencedBody(file: Outline, line: number): Generator<string> {
  for (let below = line + 1; below <= line + LONGEST_BODY; below++) {
    if (/^\s*(?:`{3}|:{3})/.test(file.line(below))) return;
    yield file.line(below);
  }
}
