import type { Node } from "web-tree-sitter";
import { tagComment } from "./comments.js";
import type { FoundDeclaration, Kind, DeclarationReader } from "./parsed-declaration.js";
import { childrenOf, lastName, named, treeReader, withComments } from "./tree-sitter.js";

const KINDS: Readonly<Record<string, Kind>> = {
  class_declaration: "type",
  trait_declaration: "type",
  enum_declaration: "type",
  interface_declaration: "interface",
  function_definition: "function",
  method_declaration: "method",
  property_declaration: "field",
  const_declaration: "constant",
  enum_case: "constant",
};
/** What may stand around a declaration, as `if ( ! function_exists( … ) )` does. */
const BLOCK =
  /^(?:namespace_definition|compound_statement|colon_block|if_statement|else_clause|else_if_clause)$/;

export function load(): Promise<DeclarationReader> {
  return treeReader("php", (root, { text }) => members(root, text, undefined, false));
}

function* members(
  body: Node | null,
  text: string,
  parent: FoundDeclaration | undefined,
  isFinal: boolean,
): Generator<FoundDeclaration> {
  for (const [node, comments] of withComments(body)) {
    if (BLOCK.test(node.type)) yield* members(node, text, parent, isFinal);
    const kind = KINDS[node.type];
    if (kind === undefined) continue;
    // `private(set)` limits only writing.
    const visibility = childrenOf(node, "visibility_modifier").find((word) => !word.text.includes("("));
    const word = visibility?.text.toLowerCase();
    const isReachable = word !== "private" && !(word === "protected" && isFinal);
    const attributes = node.childForFieldName("attributes")?.text ?? "";

    for (const [index, name] of namesOf(node).entries()) {
      const place = named(node, name);
      const { isInternal, ...comment } = tagComment(text, comments, place);
      const isConstructor = kind === "method" && place.name.toLowerCase() === "__construct";
      const found: FoundDeclaration = {
        ...place,
        kind: isConstructor ? "constructor" : kind,
        parent,
        doc: index === 0 ? comment.doc : undefined,
        notes: comment.notes,
        isVisible: isReachable && !isInternal && (isConstructor || !/^\$?_/.test(place.name)),
        isExported: word === "public" || word === "protected",
        isDeprecated: comment.isDeprecated || /\bDeprecated\b/.test(attributes),
        isOverride: comment.isOverride || /\bOverride\b/.test(attributes),
        isDefaultConstructor: isConstructor && node.childForFieldName("parameters")?.namedChildCount === 0,
        bases: kind === "type" || kind === "interface" ? basesOf(node) : [],
      };
      yield found;
      if (kind === "type" || kind === "interface")
        yield* members(
          node.childForFieldName("body"),
          text,
          found,
          childrenOf(node, "final_modifier").length > 0,
        );
    }
  }
}

function namesOf(node: Node): Node[] {
  const name = node.childForFieldName("name");
  if (name !== null) return [name];
  return childrenOf(node, "const_element", "property_element").flatMap((one) => one.firstNamedChild ?? []);
}

function basesOf(type: Node): string[] {
  const traits = childrenOf(type.childForFieldName("body"), "use_declaration");
  return [...childrenOf(type, "base_clause", "class_interface_clause"), ...traits]
    .flatMap((clause) => childrenOf(clause, "name", "qualified_name"))
    .map(lastName);
}
