import type { Node } from "web-tree-sitter";
import { runAbove, tagComment } from "./comments.js";
import type { Range } from "../../io/syntax/source.js";
import type { Doc, FoundDeclaration, Kind, DeclarationReader } from "./parsed-declaration.js";
import { childrenOf, lastName, named, treeReader, withComments } from "./tree-sitter.js";

const KINDS: Readonly<Record<string, Kind>> = {
  class_declaration: "type",
  enum_declaration: "type",
  record_declaration: "type",
  interface_declaration: "interface",
  annotation_type_declaration: "interface",
  method_declaration: "method",
  annotation_type_element_declaration: "method",
  constructor_declaration: "constructor",
  compact_constructor_declaration: "constructor",
  field_declaration: "field",
  constant_declaration: "constant",
  enum_constant: "constant",
};
/** As JetBrains, API Guardian, Guava and Jenkins mark what is public only for technical reasons. */
const NOT_API =
  /^@(?:[\w.]*(?:Internal|VisibleForTesting)$|API\b.*INTERNAL|Restricted\b.*(?:NoExternalUse|DoNotUse))/s;
/** Code from before Java 5 has no `@Override`, and every class has these. */
const OF_OBJECT = new Set(["toString()", "hashCode()", "equals(Object)", "clone()", "finalize()"]);
/** The grammar rejects `String @Nullable ... names`. */
const ON_VARARGS = /@[A-Z]\w*(?= ?\.{3})/g;

interface Owner {
  readonly found: FoundDeclaration;
  readonly node: Node;
  readonly isFinal: boolean;
}

export async function load(): Promise<DeclarationReader> {
  const read = await treeReader("java", (root, { text }) => members(root, text, undefined));
  return (source) =>
    read({ ...source, text: source.text.replace(ON_VARARGS, ({ length }) => " ".repeat(length)) });
}

function* members(body: Node | null, text: string, owner: Owner | undefined): Generator<FoundDeclaration> {
  const constructors = childrenOf(body, "constructor_declaration").length;
  for (const [node, comments] of withComments(body)) {
    if (node.type === "enum_body_declarations") yield* members(node, text, owner);
    const kind = KINDS[node.type];
    if (kind === undefined) continue;
    const modifiers = childrenOf(node, "modifiers")[0]?.children.map((modifier) => modifier.text) ?? [];
    const has = (word: string): boolean => modifiers.includes(word);
    const isImplied = node.type === "enum_constant" || (owner?.found.kind === "interface" && !has("private"));
    const isReachable = isImplied || has("public") || (has("protected") && owner?.isFinal !== true);
    const isCallable = kind === "method" || kind === "constructor";
    const signature = isCallable ? signatureOf(node, owner) : undefined;

    for (const [index, name] of namesOf(node).entries()) {
      const place = named(node, name);
      const { isInternal, ...comment } = tagComment(text, comments, place);
      const found: FoundDeclaration = {
        ...place,
        kind: kind === "field" && has("static") && has("final") ? "constant" : kind,
        parent: owner?.found,
        signature,
        doc: index === 0 ? (comment.doc ?? markdownDoc(text, comments, place.start)) : undefined,
        notes: comment.notes,
        isVisible:
          isReachable &&
          !isInternal &&
          !place.name.startsWith("_") &&
          !modifiers.some((modifier) => NOT_API.test(modifier)),
        isExported: has("public") || has("protected"),
        isDeprecated:
          comment.isDeprecated || modifiers.some((word) => /^@(?:java\.lang\.)?Deprecated\b/.test(word)),
        isOverride: comment.isOverride || has("@Override") || OF_OBJECT.has(`${place.name}(${signature})`),
        isDefaultConstructor: kind === "constructor" && signature === "" && constructors === 1,
        bases: isCallable ? [] : basesOf(node),
      };
      yield found;
      if (kind === "type" || kind === "interface")
        yield* members(node.childForFieldName("body"), text, { found, node, isFinal: has("final") });
    }
  }
}

/** Java 23's `///` comments. */
function markdownDoc(text: string, comments: readonly Range[], offset: number): Doc | undefined {
  const lines = comments.filter(({ start }) => /^\/{3}(?!\/)/.test(text.slice(start, start + 4)));
  const run = runAbove(text, lines, offset);
  return run && { ...run, syntax: "tags" };
}

function namesOf(node: Node): Node[] {
  const declarators = node.childrenForFieldName("declarator");
  return (declarators.length > 0 ? declarators : [node]).flatMap(
    (one) => one.childForFieldName("name") ?? [],
  );
}

function basesOf(node: Node): string[] {
  return childrenOf(node, "superclass", "super_interfaces", "extends_interfaces")
    .flatMap((clause) => (childrenOf(clause, "type_list")[0] ?? clause).namedChildren)
    .filter(({ type }) => !type.endsWith("comment"))
    .map(lastName);
}

function signatureOf(node: Node, owner: Owner | undefined): string {
  const declaring = node.type === "compact_constructor_declaration" ? owner?.node : node;
  return childrenOf(declaring?.childForFieldName("parameters"), "formal_parameter", "spread_parameter")
    .map(
      (parameter) =>
        parameter.namedChildren.map(erased).join("") + (parameter.type === "spread_parameter" ? "[]" : ""),
    )
    .join();
}

/** What a part of a parameter adds to its type, which has no package and no type arguments. */
function erased(node: Node | null): string {
  switch (node?.type) {
    case "array_type":
      return node.namedChildren.map(erased).join("");
    case "dimensions":
      return "[]".repeat(node.children.filter(({ type }) => type === "[").length);
    case "generic_type":
      return erased(node.firstNamedChild);
    case "annotated_type":
    case "scoped_type_identifier":
      return erased(node.lastNamedChild);
    case "type_identifier":
    case "integral_type":
    case "floating_point_type":
    case "boolean_type":
      return node.text;
    default:
      return "";
  }
}
