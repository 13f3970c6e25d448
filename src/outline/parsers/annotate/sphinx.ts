import { lineAround } from "../../../io/syntax/source.js";
import { insertAt, perSource, usual, type Replacement, type AnnotateRequest } from "./writer.js";

/** NumPy's style would read a directive below a section's entries as one more entry. */
const NUMPY_SECTION = /[\r\n][ \t]*[A-Z][A-Za-z ]+(?:\r\n?|\n)[ \t]*-{3,}[ \t]*[\r\n]/;

const usualDirective = perSource((text) =>
  usual(text.match(/\bversion-?added(?=::)/g) ?? [], "versionadded"),
);

/** The directive, as a paragraph of a docstring. */
export function inDocstring({ source, doc, indent, value, eol }: AnnotateRequest): Replacement | undefined {
  const string = source.text.slice(doc.start, doc.end);
  const [opening = "", prefix = "", quotes = ""] = /^(\w*)("""|'''|"|')/.exec(string) ?? [];
  const content = string.slice(opening.length, -quotes.length);
  if (content.trim() === "") return undefined;
  const line = lineAround(source, doc.start);
  const outer = indent ?? `${/^[ \t]*/.exec(source.text.slice(line.start, doc.start))?.[0]}    `;
  // Text that starts below the quotes sets its own margin.
  const margin = /^\\?\s*[\r\n]([ \t]*)\S/.exec(content)?.[1] ?? outer;
  const section = content.search(NUMPY_SECTION);
  const body = (section === -1 ? content : content.slice(0, section)).trimEnd();
  const directive = `${margin}.. ${usualDirective(source)}:: ${value}`;
  const start = doc.start + opening.length + body.length;
  if (body === "") return insertAt(start, `${eol}${directive}${eol}`);

  // A backslash at the end takes the first line break away.
  const paragraph = `${eol.repeat(body.endsWith("\\") ? 3 : 2)}${directive}`;
  if (quotes.length === 1) {
    const triple = quotes.repeat(3);
    return { ...doc, text: `${prefix}${triple}${body}${paragraph}${eol}${outer}${triple}` };
  }
  const tail = content.slice(body.length);
  if (!/[\r\n]/.test(tail)) return { start, end: start + tail.length, text: `${paragraph}${eol}${outer}` };
  const below = tail.search(/[\r\n]/);
  const needsBlank = section !== -1 && !/^(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]/.test(tail.slice(below));
  return insertAt(start + below, paragraph + (needsBlank ? eol : ""));
}

/** The same in a variable's `#:` comments. */
export function inComment({ source, doc, indent = "", value, eol }: AnnotateRequest): Replacement {
  const blank = source.text.slice(doc.start, doc.end).trimEnd().endsWith("#:") ? "" : `${eol}${indent}#:`;
  return insertAt(doc.end, `${blank}${eol}${indent}#: .. ${usualDirective(source)}:: ${value}`);
}
