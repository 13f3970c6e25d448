import { parseSync, type Argument, type ObjectPropertyKind, type Program } from "oxc-parser";
import { refuseDeepCode } from "./nesting.js";
import { errorAt, type Source } from "./source.js";
import type { Entry, Node } from "./tree.js";

/** The module's export of that name, or else its default export, read from its syntax alone. */
export function parseModule(source: Source, exportName: string): Node[] {
  refuseDeepCode(source);
  const { program, errors } = parseSync(source.file.toLowerCase(), source.text, { preserveParens: false });
  const [error] = errors;
  if (error !== undefined) {
    throw errorAt(source, error.labels[0]?.start ?? 0, `this does not parse: ${error.message}.`);
  }
  const { constants, exported } = topLevelOf(program);
  const follow = (expression: Argument | undefined): Argument | undefined => {
    const bare = expression && unwrap(expression);
    const target = bare?.type === "Identifier" ? constants.get(bare.name) : undefined;
    return target ? unwrap(target) : bare;
  };
  const byDefault = follow(exported.get("default"));
  const commonJs = follow(exported.get("module.exports"));
  const namedInCommonJs =
    commonJs?.type === "ObjectExpression"
      ? commonJs.properties.find((property) => keyOf(property) === exportName)
      : undefined;
  const value =
    follow(exported.get(exportName)) ??
    follow(namedInCommonJs?.type === "Property" ? namedInCommonJs.value : undefined) ??
    byDefault ??
    commonJs;
  return value === undefined ? [] : [convert(value)];
}

function topLevelOf(program: Program): Record<"constants" | "exported", Map<string, Argument>> {
  const constants = new Map<string, Argument>();
  const exported = new Map<string, Argument>();
  for (const statement of program.body) {
    const isExport = statement.type === "ExportNamedDeclaration";
    const declaration = isExport ? statement.declaration : statement;
    if (declaration?.type === "VariableDeclaration") {
      for (const { id, init } of declaration.declarations) {
        if (id.type !== "Identifier" || init === null) continue;
        constants.set(id.name, init);
        if (isExport) exported.set(id.name, init);
      }
    } else if (isExport && statement.source === null) {
      for (const { local, exported: name } of statement.specifiers) {
        exported.set(name.type === "Literal" ? name.value : name.name, local as Argument);
      }
    } else if (statement.type === "ExportDefaultDeclaration") {
      exported.set("default", statement.declaration as Argument);
    } else if (statement.type === "TSExportAssignment") {
      exported.set("module.exports", statement.expression);
    } else if (
      statement.type === "ExpressionStatement" &&
      statement.expression.type === "AssignmentExpression"
    ) {
      const target = dottedName(statement.expression.left as Argument);
      const name = target === "module.exports" ? target : /^(?:module\.)?exports\.(.+)/.exec(target)?.[1];
      if (name !== undefined) exported.set(name, statement.expression.right);
    }
  }
  return { constants, exported };
}

function dottedName(node: Argument): string {
  if (node.type === "Identifier") return node.name;
  if (node.type !== "MemberExpression" || node.computed) return "";
  return `${dottedName(node.object)}.${node.property.name}`;
}

function unwrap(node: Argument): Argument {
  switch (node.type) {
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSTypeAssertion":
      return unwrap(node.expression);
    case "CallExpression": {
      const [frozen] = node.arguments;
      return frozen && dottedName(node.callee) === "Object.freeze" ? unwrap(frozen) : node;
    }
    default:
      return node;
  }
}

function keyOf(property: ObjectPropertyKind): string | undefined {
  if (property.type !== "Property" || property.computed) return undefined;
  const { key } = property;
  if (key.type === "Identifier") return key.name;
  return key.type === "Literal" ? String(key.value) : undefined;
}

function entryOf(property: ObjectPropertyKind): Entry {
  const { start, end } = property;
  const value: Node = property.type === "Property" ? convert(property.value) : { kind: "code", start, end };
  return { key: keyOf(property), start, end, value };
}

function convert(expression: Argument): Node {
  const node = unwrap(expression);
  const { start, end } = node;
  if (node.type === "ObjectExpression") {
    return { kind: "map", entries: node.properties.map(entryOf), flow: true, start, end };
  }
  if (node.type === "ArrayExpression") {
    const items = node.elements.map((item): Node => (item ? convert(item) : { kind: "code", start, end }));
    return { kind: "list", items, flow: true, start, end };
  }
  if (node.type === "TemplateLiteral" && node.expressions.length === 0) {
    return { kind: "string", text: node.quasis[0]?.value.cooked ?? "", start, end };
  }
  if (node.type === "Literal") {
    const text = node.raw ?? "";
    if (typeof node.value === "string") return { kind: "string", text: node.value, start, end };
    if (typeof node.value === "number") return { kind: "number", text, start, end };
    if (typeof node.value === "boolean") return { kind: "boolean", text, start, end };
    if (text === "null") return { kind: "null", text, start, end };
  }
  return { kind: "code", start, end };
}
