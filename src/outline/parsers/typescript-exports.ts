import type { Node } from "oxc-parser";

/** `a.b.c`, or nothing for any other expression. */
export function dottedName(node: Node): string {
  if (node.type === "Identifier") return node.name;
  if (node.type !== "MemberExpression" || node.computed) return "";
  return `${dottedName(node.object)}.${node.property.name}`;
}

export const COMMON_JS_EXPORT = /^(?:module\.)?exports(?:\.[^.]+)?$/;

/** The local names that are exported apart from their declarations, as ES modules or CommonJS. */
export function exportedNames(statements: readonly Node[]): ReadonlySet<string> {
  const names = new Set<string>();
  const add = (value: Node): void => {
    if (value.type === "Identifier") names.add(value.name);
    else if (value.type === "AssignmentExpression") add(value.right);
    else if (value.type === "ObjectExpression") {
      for (const property of value.properties) if (property.type === "Property") add(property.value);
    }
  };
  for (const statement of statements) {
    if (statement.type === "ExportDefaultDeclaration") add(statement.declaration);
    else if (statement.type === "TSExportAssignment") add(statement.expression);
    else if (statement.type === "ExportNamedDeclaration" && statement.source === null) {
      // Under another name, it is the export that is public.
      for (const { local, exported } of statement.specifiers)
        if ([dottedName(local), "default"].includes(dottedName(exported))) add(local);
    } else if (statement.type === "ExpressionStatement") {
      const { expression } = statement;
      if (expression.type === "AssignmentExpression" && COMMON_JS_EXPORT.test(dottedName(expression.left)))
        add(expression.right);
    }
  }
  return names;
}
