import { insertAt, perSource, restOfLine, usual, type Replacement, type AnnotateRequest } from "./writer.js";

const isSetApart = perSource((text) =>
  usual(
    Array.from(
      text.matchAll(/(\/\/[ \t]*)?(?:\r\n?|\n)[ \t]*\/\/ Since:/g),
      ([, blank]) => blank !== undefined,
    ),
    true,
  ),
);

/** `Since: 1.4` as a comment's last paragraph. */
export function sinceLine({ source, doc, indent, value, eol }: AnnotateRequest): Replacement | undefined {
  const comment = source.text.slice(doc.start, doc.end);
  if (indent === undefined) return undefined;
  if (/(?:^|[\r\n])[ \t]*\/\/.*$/.test(comment)) {
    const blank = isSetApart(source) ? `${eol}${indent}//` : "";
    return insertAt(restOfLine(source.text, doc.end).end, `${blank}${eol}${indent}// Since: ${value}`);
  }
  const start = doc.start + comment.slice(0, -2).trimEnd().length;
  return { start, end: doc.end - 2, text: `${eol}${eol}${indent}Since: ${value}${eol}${indent}` };
}
