import { posix } from "node:path";
import type { Subject } from "../rule/annotations/statement.js";
import { perComment, type Comment } from "./comments.js";
import {
  basesAt,
  declarationAt,
  headOf,
  isExportedAt,
  opensSplitDeclaration,
  scopeAt,
} from "./declaration.js";
import { C_FAMILY, type Outline } from "./outline.js";

const ATTRIBUTE = /^(?:@(?!interface|type |opaque|(?:macro)?callback)|#(?!\s*define)|\[|[)\]]|template ?<)/;
const OVERRIDE = /@(?:[Oo]verride|impl\b|inherit[Dd]oc)|override (?<=^[ \t]*(?:\w+ )*override )/m;
const FILE_HEADER =
  /^(?:package|import|namespace [\w\\.]+;|use|using|declare|require|if \( ?! ?defined|defined|["']use )/;
const DEFINITION = /^(?:async )?(?:c?p?def|class|defmodule|defprotocol|(?:pub )?mod) /;
/** A macro on a line of its own, such as `ACME_EXPORT` or `ACME_DEPRECATED_FOR(zip)`. */
const MACRO = /^[A-Z][A-Z\d_]+(?:$|(?<=DEPRECATED\w*) ?\([^;]*\)$)/;
const FURTHEST_DECLARATION = 80;

export function term(name: string, scope = ""): Subject {
  return { kind: "term", name, scope };
}

export function place(name: string, scope = ""): Subject {
  return { kind: "place", name, scope };
}

export function wholeFile({ path }: Outline): Subject {
  const { name, dir } = posix.parse(path);
  const namesFolder = /^(?:index|mod|lib|doc|__init__|package-info)$/.test(name);
  return { kind: "file", name: namesFolder ? posix.basename(dir) || name : name, scope: "" };
}

/** What a comment is about, or an attribute that starts on this line. The declaration may share the line. */
export const nextDeclaration = perComment((file, comment): Subject => {
  const { first, last, text } = comment;
  const isHeader = first === 0 && text.includes("*/") && file.isComment(0) && file.isBlank(last + 1);
  const below = isHeader ? undefined : codeBelow(file, comment);
  if (below !== undefined) return declaredOn(file, below, first);
  return isHeader || file.indent(first) === 0 ? wholeFile(file) : place("", scopeAt(file, first));
});

/** The line of code that a comment or an attribute stands before. */
export function codeBelow(file: Outline, { first, last }: Comment): number | undefined {
  let attributeIndent = Infinity;
  const start = file.isComment(first) ? last + 1 : first;
  for (let below = start; below < last + FURTHEST_DECLARATION && file.hasLine(below); below++) {
    // A second doc comment has the declaration, so this one is about the file or about something unwritten.
    if (start > first && /^\s*\/\*\*/.test(file.line(below))) break;
    if (file.isBlank(below) || file.isComment(below) || file.indent(below) > attributeIndent) continue;
    const head = headOf(file, below);
    if (ATTRIBUTE.test(head)) attributeIndent = file.indent(below);
    else if (opensSplitDeclaration(file, below)) attributeIndent = Infinity;
    else if (!leadsDeclaration(file, below))
      return FILE_HEADER.test(head) && declarationAt(file, below) === undefined ? undefined : below;
  }
  return undefined;
}

/** C is often written with a function's name on the line below its type, and both below a macro. */
function leadsDeclaration(file: Outline, line: number): boolean {
  if (!C_FAMILY.test(file.path)) return false;
  const [head, next] = [headOf(file, line), headOf(file, line + 1)];
  return MACRO.test(head) ? /^\w/.test(next) : /^[\w *]+$/.test(head) && /^\w+ ?\(/.test(next);
}

/** What a line of code declares. Its comment or attributes start at `first`. */
export function declaredOn(file: Outline, line: number, first = line): Subject {
  const head = headOf(file, line);
  const declared = declarationAt(file, line);
  if (declared === undefined) return place(head, scopeAt(file, line));
  return {
    kind: "declaration",
    name: declared.name,
    scope: declared.scope,
    signature: declared.signature,
    isOverride: OVERRIDE.test(file.text.slice(file.startOf(first), file.startOf(line + 1))),
    bases: basesAt(file, line),
    isExported: isExportedAt(file, line),
  };
}

/**
 * The function, class or module around a line, such as a docstring's. `inner` names the subject where something else
 * is nearer, from that line's text and the definition's name.
 */
export function enclosingDefinition(
  file: Outline,
  line: number,
  inner: (head: string, definition: string) => Subject = place,
): Subject {
  let nearest: string | undefined;
  for (const above of file.ancestors(line)) {
    const head = headOf(file, above);
    const declared = DEFINITION.test(head) ? declarationAt(file, above) : undefined;
    if (declared === undefined) nearest ??= head;
    else if (nearest !== undefined) return inner(nearest, declared.name);
    else return { kind: "declaration", ...declared, bases: basesAt(file, above) };
  }
  return nearest === undefined ? wholeFile(file) : place(nearest);
}

/** The YAML key whose mapping has this line. */
export function enclosingKey(file: Outline, line: number): Subject {
  const [above] = file.ancestors(line);
  if (above === undefined) return wholeFile(file);
  const head = headOf(file, above);
  const declared = head.startsWith("-") ? undefined : declarationAt(file, above);
  return declared === undefined ? place(head, scopeAt(file, above)) : { kind: "key", ...declared };
}
