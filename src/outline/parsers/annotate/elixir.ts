import { insertAt, restOfLine, type Replacement, type AnnotateRequest } from "./writer.js";

/** `@doc since: "1.4.0"` below the `@doc`, and the same for types and modules. */
export function sinceAttribute({
  source,
  doc,
  indent,
  value,
  eol,
}: AnnotateRequest): Replacement | undefined {
  const { end, rest } = restOfLine(source.text, doc.end);
  if (indent === undefined || !/^\s*(?:#|$)/.test(rest)) return undefined;
  const [attribute] = source.text.slice(doc.start, doc.end).split(/[\s(]/, 1);
  return insertAt(end, `${eol}${indent}${attribute} since: "${value}"`);
}
