import type { Node } from "web-tree-sitter";
import type { Range } from "../../io/syntax/source.js";
import { runAbove } from "./comments.js";
import type { Doc, FoundDeclaration, Kind, DeclarationReader } from "./parsed-declaration.js";
import { childrenOf, lastName, named, treeReader, withComments } from "./tree-sitter.js";

/** The methods of the standard library's most used interfaces. */
const STANDARD_METHOD =
  /^(?:String|GoString|Format|Error|Unwrap|Read|Write|Close|Seek|Len|Less|Swap|ServeHTTP|(?:Unm|M)arshal(?:JSON|Text|Binary|XML|YAML))$/;
/** A blank comment line, or a directive such as `//go:noinline`. */
const NOT_TEXT = /^\s*\/\/(?:\s*$|[a-z\d]+:[a-z\d]|(?:export|extern|line) |nolint\b)/;
const GROUPS: Readonly<Record<string, Kind>> = {
  const_declaration: "constant",
  var_declaration: "variable",
  type_declaration: "type",
};

interface GoFile {
  readonly text: string;
  readonly isImportable: boolean;
}

export function load(): Promise<DeclarationReader> {
  return treeReader("go", (root, { file: path, text }) => {
    const isProgram = childrenOf(root, "package_clause")[0]?.lastNamedChild?.text === "main";
    const file = { text, isImportable: !isProgram && !path.endsWith("_test.go") };
    const nodes = [...withComments(root)].map(([node, comments]) => ({
      node,
      comment: runAbove(text, comments, node.startIndex),
    }));
    // A method may stand above its type.
    const others = nodes.flatMap(({ node, comment }) => {
      const kind = GROUPS[node.type];
      if (kind !== undefined) return [...specs(file, kind, node, comment)];
      return node.type === "function_declaration" ? declared(file, "function", node, comment) : [];
    });
    const types = new Map(others.filter(({ parent }) => !parent).map((found) => [found.name, found]));
    const required = new Set(others.filter(({ kind }) => kind === "method").map(({ name }) => name));
    const methods = nodes.flatMap(({ node, comment }) => {
      if (node.type !== "method_declaration") return [];
      const [receiver] = childrenOf(node.childForFieldName("receiver"), "parameter_declaration");
      const scope = lastName(receiver?.childForFieldName("type") ?? node);
      const saysSo = /\b(?:implements|satisfies)\b/i.test(textIn(file, comment));
      return declared(file, "method", node, comment).map((found) => ({
        ...found,
        scope,
        parent: types.get(scope),
        isVisible: found.isVisible && isCapitalised(scope),
        isInterfaceMethod: saysSo || required.has(found.name) || STANDARD_METHOD.test(found.name),
      }));
    });
    return [...others, ...methods];
  });
}

function isCapitalised(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

function textIn({ text }: GoFile, range: Range | undefined): string {
  return range === undefined ? "" : text.slice(range.start, range.end);
}

/** One for each name, as in `X, Y int`. */
function declared(
  file: GoFile,
  kind: Kind,
  node: Node,
  comment: Range | undefined,
  ofGroup?: Range,
): FoundDeclaration[] {
  const notes = [comment, ofGroup].filter((range) => range !== undefined);
  const isDeprecated = notes.some((range) => /^[ \t/*]*Deprecated\b/m.test(textIn(file, range)));
  return node
    .childrenForFieldName("name")
    .filter(({ isNamed, text }) => isNamed && text !== "_")
    .map((name, index) => ({
      ...named(node, name),
      kind,
      doc: index === 0 ? docIn(file, comment) : undefined,
      notes,
      isVisible: file.isImportable && isCapitalised(name.text),
      isDeprecated,
    }));
}

/** Directives end a comment, and are no part of its text. */
function docIn(file: GoFile, comment: Range | undefined): Doc | undefined {
  const lines = textIn(file, comment).split("\n");
  const { length } = lines
    .slice(0, lines.findLastIndex((line) => !NOT_TEXT.test(line)) + 1)
    .join("\n")
    .trimEnd();
  return comment && length > 0
    ? { start: comment.start, end: comment.start + length, syntax: "go" }
    : undefined;
}

function* specs(
  file: GoFile,
  kind: Kind,
  group: Node,
  comment: Range | undefined,
): Generator<FoundDeclaration> {
  const list = childrenOf(group, "var_spec_list")[0] ?? group;
  const hasBrackets = list.lastChild?.type === ")";
  let valueType: string | undefined;
  for (const [spec, comments] of withComments(list)) {
    // A constant with no value repeats the one before it.
    if (kind === "constant" && spec.childForFieldName("value") !== null) valueType = namedTypeOf(spec);
    const all = hasBrackets
      ? declared(file, kind, spec, runAbove(file.text, comments, spec.startIndex), comment)
      : declared(file, kind, spec, comment).map((found) => ({ ...found, start: group.startIndex }));
    for (const found of all) {
      if (kind === "type") yield* withMembers(file, found, spec.childForFieldName("type"));
      else yield { ...found, valueType };
    }
  }
}

function namedTypeOf(constant: Node): string | undefined {
  const conversion = constant.childForFieldName("value")?.firstNamedChild?.childForFieldName("function");
  const type = constant.childForFieldName("type") ?? conversion;
  return type && isCapitalised(type.text) ? lastName(type) : undefined;
}

function* withMembers(file: GoFile, found: FoundDeclaration, type: Node | null): Generator<FoundDeclaration> {
  const isInterface = type?.type === "interface_type";
  const members = [...withComments(isInterface ? type : childrenOf(type, "field_declaration_list")[0])];
  const parent: FoundDeclaration = {
    ...found,
    kind: isInterface && found.kind === "type" ? "interface" : found.kind,
    bases: members
      .filter(([member]) => member.childForFieldName("name") === null)
      .map(([member]) => lastName(member.childForFieldName("type") ?? member)),
  };
  yield parent;
  for (const [member, comments] of members) {
    const comment = runAbove(file.text, comments, member.startIndex);
    for (const inner of declared(file, isInterface ? "method" : "field", member, comment))
      yield* withMembers(file, { ...inner, parent }, member.childForFieldName("type"));
  }
}
