import { insertAt, perSource, restOfLine, usual, type Replacement, type AnnotateRequest } from "./writer.js";

const usualQuote = perSource((text) =>
  usual(
    Array.from(text.matchAll(/\bversion_added: +(["']?)/g), ([, quote = ""]) => quote),
    "",
  ),
);

/** `version_added: 1.4.0` as the last key before any nested options. */
export function versionAddedKey({
  source,
  doc,
  indent,
  value,
  eol,
}: AnnotateRequest): Replacement | undefined {
  const { end, rest } = restOfLine(source.text, doc.end);
  // Otherwise the Python string ends on this line.
  const endsLine = /^\s*(?:#(?!.*(?:"""|'''))|$)/.test(rest);
  if (indent === undefined) return undefined;
  // YAML reads a bare 1.10 as a number.
  const quote = usualQuote(source) || (/^\d+\.\d+\.\d[\w.-]*$/.test(value) ? "" : '"');
  const line = `${eol}${indent}version_added: ${quote}${value}${quote}`;
  return endsLine ? insertAt(end, line) : insertAt(doc.end, line + eol);
}
