import type { Node } from "web-tree-sitter";
import type { Range } from "../../io/syntax/source.js";
import { runAbove } from "./comments.js";
import type { Doc, FoundDeclaration, Kind, DeclarationReader } from "./parsed-declaration.js";
import { childrenOf, lastName, named, rangeOf, treeReader } from "./tree-sitter.js";

/** What may stand around a declaration, as `if TYPE_CHECKING:` does. */
const BLOCK = /^(?:block|(?:if|try|with)_statement|(?:elif|else|except|finally)_clause)$/;
const PRIVATE_MODULE = /(?:^|\/)_(?!_init__\.)/;
const INTERNAL = /:meta private:|:nodoc:|(?<!\S)@(?:internal|private)\b/;

interface PythonStatement {
  readonly node: Node;
  readonly comments: readonly Range[];
}

interface PythonFile {
  readonly text: string;
  readonly exposes: (name: string) => boolean;
}

export function load(): Promise<DeclarationReader> {
  return treeReader("python", (root, { file: path, text }) => {
    const statements = statementsIn(root);
    const listed = listedNames(statements);
    const isPrivate = PRIVATE_MODULE.test(path);
    const exposes = (name: string): boolean => !isPrivate && (listed?.has(name) ?? !name.startsWith("_"));
    return members({ text, exposes }, statements, undefined);
  });
}

/** The comments above a block's first statement are outside the block, so they are carried into it. */
function statementsIn(owner: Node): PythonStatement[] {
  const statements: PythonStatement[] = [];
  let comments: Range[] = [];
  const visit = (outer: Node): void => {
    for (const node of outer.namedChildren) {
      if (node.type === "comment") comments.push(rangeOf(node));
      else if (BLOCK.test(node.type)) visit(node);
      else if (/_(?:statement|definition)$/.test(node.type)) {
        statements.push({ node, comments });
        comments = [];
      }
    }
  };
  visit(owner);
  return statements;
}

/** The names in `__all__`, unless there is none or it is computed. */
function listedNames(statements: readonly PythonStatement[]): ReadonlySet<string> | undefined {
  let names: Set<string> | undefined;
  for (const { node } of statements) {
    if (node.type !== "expression_statement" || !/^__all__\b/.test(node.text)) continue;
    const value = node.firstNamedChild?.childForFieldName("right");
    if (!value || !/^(?:list|tuple|expression_list)$/.test(value.type)) return undefined;
    names ??= new Set();
    for (const item of value.namedChildren) {
      if (item.type === "string") names.add(childrenOf(item, "string_content")[0]?.text ?? "");
      else if (item.type !== "comment") return undefined;
    }
  }
  return names;
}

function docstringOf(statement: PythonStatement | undefined): Doc | undefined {
  const string = statement?.node.type === "expression_statement" ? statement.node.firstNamedChild : null;
  if (string?.type !== "string" || !/^[ru]*["']/i.test(string.text)) return undefined;
  return { ...rangeOf(string), syntax: "docstring" };
}

function* members(
  file: PythonFile,
  statements: readonly PythonStatement[],
  parent: FoundDeclaration | undefined,
): Generator<FoundDeclaration> {
  for (const [index, statement] of statements.entries()) {
    const { node } = statement;
    const definition = node.childForFieldName("definition") ?? node;
    const name = definition.type.endsWith("_definition") ? definition.childForFieldName("name") : null;
    if (name === null) {
      const target = targetOf(node);
      if (target?.type === "identifier")
        yield variable(file, target, statement, statements[index + 1], parent);
      continue;
    }
    const isClass = definition.type === "class_definition";
    const isConstructor = parent !== undefined && name.text === "__init__";
    const body = isClass || isConstructor ? statementsIn(definition) : firstStatement(definition);
    const decorators = childrenOf(node, "decorator").map(({ text }) => text);
    const kind = isClass ? "type" : isConstructor ? "constructor" : parent ? "method" : "function";
    const plain = declared(file, kind, name, statement, docstringOf(body[0]), parent);
    const found: FoundDeclaration = {
      ...plain,
      isDeprecated:
        plain.isDeprecated === true || decorators.some((text) => /^@[\w.]*deprecated\b/.test(text)),
      isOverride: decorators.some((text) => /^@(?:\w+\.)?overrides?\b/.test(text)),
      bases: childrenOf(
        definition.childForFieldName("superclasses"),
        "identifier",
        "attribute",
        "subscript",
      ).map(lastName),
    };
    yield found;
    if (isClass) yield* members(file, body, found);
    else if (isConstructor) yield* attributes(file, body, parent);
  }
}

function firstStatement(definition: Node): PythonStatement[] {
  const node = definition.childForFieldName("body")?.firstNamedChild;
  return node ? [{ node, comments: [] }] : [];
}

function targetOf(statement: Node): Node | null {
  if (statement.type === "type_alias_statement") return statement.descendantsOfType("identifier")[0] ?? null;
  const assignment = statement.firstNamedChild;
  return assignment?.type === "assignment" ? assignment.childForFieldName("left") : null;
}

/** The attributes that a constructor sets. Their scope is the constructor, as it is for the line reader. */
function* attributes(
  file: PythonFile,
  body: readonly PythonStatement[],
  parent: FoundDeclaration,
): Generator<FoundDeclaration> {
  for (const [index, statement] of body.entries()) {
    const target = targetOf(statement.node);
    const name =
      target?.childForFieldName("object")?.text === "self" && target.childForFieldName("attribute");
    if (name) yield { ...variable(file, name, statement, body[index + 1], parent), scope: "__init__" };
  }
}

/** Sphinx takes a variable's documentation from `#:` comments above it, or from a string below it. */
function variable(
  file: PythonFile,
  name: Node,
  statement: PythonStatement,
  next: PythonStatement | undefined,
  parent: FoundDeclaration | undefined,
): FoundDeclaration {
  const marked = statement.comments.filter(({ start }) => file.text.startsWith("#:", start));
  const comment = runAbove(file.text, marked, statement.node.startIndex);
  const doc = comment ? { ...comment, syntax: "sphinx-comment" as const } : docstringOf(next);
  return declared(file, parent ? "field" : "variable", name, statement, doc, parent);
}

function declared(
  { text, exposes }: PythonFile,
  kind: Kind,
  name: Node,
  { node, comments }: PythonStatement,
  doc: Doc | undefined,
  parent: FoundDeclaration | undefined,
): FoundDeclaration {
  const place = named(node, name);
  const said = doc === undefined ? "" : text.slice(doc.start, doc.end);
  return {
    ...place,
    kind,
    parent,
    doc,
    notes: [doc, runAbove(text, comments, place.start)].filter((range) => range !== undefined),
    isVisible: (parent ? !place.name.startsWith("_") : exposes(place.name)) && !INTERNAL.test(said),
    isDeprecated: /\.\. +(?:version-)?deprecated ?::/.test(said),
  };
}
