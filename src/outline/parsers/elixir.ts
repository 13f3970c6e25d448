import type { Node } from "web-tree-sitter";
import type { Doc, FoundDeclaration, Kind, DeclarationReader } from "./parsed-declaration.js";
import { childrenOf, lastName, named, rangeOf, treeReader } from "./tree-sitter.js";

const MODULE = /^def(?:module|protocol|impl)$/;
const FUNCTION = /^def(?:p|macrop?|guardp?|delegate|n|np)?$/;
const TYPE = /^@(?:typep?|opaque)$/;
const CALLBACK = /^@(?:macro)?callback$/;
const CONDITION = /^(?:if|unless|for)$/;

/** A macro call, or a module attribute, whose word then starts with `@`. */
interface Form {
  readonly node: Node;
  readonly word: string;
  readonly first: Node | null | undefined;
}

export function load(): Promise<DeclarationReader> {
  return treeReader("elixir", (root) => members([...formsIn(root)], undefined, false));
}

function* formsIn(block: Node | undefined): Generator<Form> {
  for (const node of block?.namedChildren ?? []) {
    if (node.type === "else_block") yield* formsIn(node);
    const isAttribute = node.type === "unary_operator" && node.firstChild?.type === "@";
    const call = isAttribute ? node.childForFieldName("operand") : node;
    if (call?.type !== "call") continue;
    const word = (isAttribute ? "@" : "") + (call.childForFieldName("target")?.text ?? "");
    if (CONDITION.test(word)) yield* formsIn(childrenOf(call, "do_block")[0]);
    else yield { node, word, first: childrenOf(call, "arguments")[0]?.firstNamedChild };
  }
}

function* members(
  forms: readonly Form[],
  parent: FoundDeclaration | undefined,
  isImplementation: boolean,
): Generator<FoundDeclaration> {
  let above: Form[] = [];
  let aboveType: Form[] = [];
  const clauses = new Map<string, FoundDeclaration>();
  for (const form of forms) {
    const { word } = form;
    if (MODULE.test(word)) yield* moduleOf(form, parent);
    else if (word === "@typedoc") aboveType.push(form);
    else if (word === "@doc" || word === "@impl" || word === "@deprecated") above.push(form);
    else if (TYPE.test(word)) {
      const found = definition(form, "type", aboveType, parent);
      if (found !== undefined) yield found;
      aboveType = [];
    } else if (FUNCTION.test(word) || CALLBACK.test(word)) {
      const found = definition(form, CALLBACK.test(word) ? "method" : "function", above, parent);
      above = [];
      if (found === undefined) continue;
      // A function's clauses are one declaration.
      const key = `${found.kind} ${found.name}/${found.arity}`;
      const first = clauses.get(key) ?? {
        ...found,
        isOverride: isImplementation || found.isOverride === true,
      };
      const notes = first.start === found.start ? first.notes : [first.notes ?? [], found.notes ?? []].flat();
      clauses.set(key, { ...first, end: found.end, doc: first.doc ?? found.doc, notes: notes ?? [] });
    } else if (word.startsWith("def")) above = [];
  }
  yield* clauses.values();
}

function* moduleOf(
  { node, word, first }: Form,
  parent: FoundDeclaration | undefined,
): Generator<FoundDeclaration> {
  if (!first) return;
  const forms = [...formsIn(childrenOf(node, "do_block")[0])];
  const { isVisible, ...documented } = documentation(forms.filter((form) => form.word === "@moduledoc"));
  const found: FoundDeclaration = {
    ...named(node, first),
    ...documented,
    kind: word === "defprotocol" ? "interface" : "module",
    name: lastName(first),
    longName: first.text,
    parent,
    standsAlone: true,
    isVisible: isVisible && word !== "defimpl",
    bases: forms.flatMap((form) =>
      /^(?:use|@behaviour)$/.test(form.word) && form.first ? lastName(form.first) : [],
    ),
  };
  yield found;
  yield* members(forms, found, word === "defimpl");
}

function definition(
  { node, word, first }: Form,
  kind: Kind,
  above: readonly Form[],
  parent: FoundDeclaration | undefined,
): FoundDeclaration | undefined {
  let head = first;
  const operatorOf = (outer: typeof head): Node | null | undefined => outer?.childForFieldName("operator");
  if (operatorOf(head)?.type === "when") head = head?.childForFieldName("left");
  if (word.startsWith("@") && operatorOf(head)?.type === "::") head = head?.childForFieldName("left");
  const operator = operatorOf(head);
  const name = operator ?? (head?.type === "call" ? head.childForFieldName("target") : head);
  // A name that is computed, as in `def unquote(name)()`, cannot be known.
  if (!head || !name || (!operator && (name.type !== "identifier" || name.text === "unquote")))
    return undefined;
  const parameters = (operator ? head : childrenOf(head, "arguments")[0])?.namedChildren ?? [];
  const { isVisible, ...documented } = documentation(above);
  return {
    ...named(node, name),
    ...documented,
    kind,
    parent,
    arity: parameters.filter(({ type }) => type !== "comment").length,
    isVisible: isVisible && !word.endsWith("p") && !name.text.startsWith("_"),
    isOverride: above.some((form) => form.word === "@impl" && form.first?.text !== "false"),
  };
}

function documentation(
  attributes: readonly Form[],
): Pick<FoundDeclaration, "doc" | "notes" | "isVisible" | "isDeprecated"> {
  const docs = attributes.filter(({ word }) => word.endsWith("doc"));
  const text = docs.findLast(({ first }) => first?.type !== "keywords");
  const isHidden = text?.first?.text === "false";
  const doc: Doc | undefined = text && !isHidden ? { ...rangeOf(text.node), syntax: "elixir" } : undefined;
  return {
    doc,
    // The text itself may show `@doc since:` in an example.
    notes: docs.filter(({ first }) => first?.type === "keywords").map(({ node }) => rangeOf(node)),
    isVisible: !isHidden,
    isDeprecated: attributes.some(
      ({ word, first }) =>
        word === "@deprecated" || (first?.type === "keywords" && /\bdeprecated:/.test(first.text)),
    ),
  };
}
