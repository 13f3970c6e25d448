import type { Source } from "../../../io/syntax/source.js";
import type { Edit } from "../../../io/write/edit.js";
import { indentBefore } from "../comments.js";
import type { Doc, ParsedDeclaration } from "../parsed-declaration.js";
import { versionAddedKey } from "./ansible.js";
import { sinceAttribute } from "./elixir.js";
import { sinceLine } from "./go.js";
import { inComment, inDocstring } from "./sphinx.js";
import { sinceTag } from "./tags.js";
import { restOfLine, type Writer } from "./writer.js";

const WRITERS: Readonly<Record<Doc["syntax"], Writer>> = {
  tags: sinceTag,
  go: sinceLine,
  docstring: inDocstring,
  "sphinx-comment": inComment,
  elixir: sinceAttribute,
  ansible: versionAddedKey,
};
/** What could end a comment or a string, or start an escape or an interpolation. */
const UNSAFE = /^\s*$|[\p{C}\p{Zl}\p{Zp}"'\\]|\*\/|#\{/u;

/**
 * The edit that adds an "added" annotation to a declaration's doc, in the file's own style. Returns undefined if it has
 * no doc, if the doc shares a line with code in a way that leaves no place, or if the value would not stay text.
 */
export function addAnnotation(source: Source, { doc }: ParsedDeclaration, value: string): Edit | undefined {
  if (doc === undefined || UNSAFE.test(value)) return undefined;
  const { text } = source;
  const { end } = restOfLine(text, doc.start);
  const eol = /\r\n?|\n/.exec(end < text.length ? text.slice(end, end + 2) : text)?.[0] ?? "\n";
  const replacement = WRITERS[doc.syntax]({ source, doc, indent: indentBefore(text, doc.start), value, eol });
  if (replacement === undefined) return undefined;
  return {
    at: { source, start: replacement.start, end: replacement.end },
    text: replacement.text,
    from: "",
    to: value,
  };
}
