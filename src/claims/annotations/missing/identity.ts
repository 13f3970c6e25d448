import type { ParsedDeclaration } from "../../../outline/parsers/parsed-declaration.js";

type Identified = Pick<ParsedDeclaration, "kind" | "qualifiedName" | "signature" | "arity">;

export function isTypeLike({ kind }: Pick<ParsedDeclaration, "kind">): boolean {
  return kind === "type" || kind === "interface" || kind === "module";
}

/** The same for one declaration in every release, and for the overloads that only a type checker tells apart. */
export function identityOf(declaration: Identified): string {
  const { qualifiedName, signature, arity } = declaration;
  return [isTypeLike(declaration), qualifiedName, signature ?? "-", arity].join("\0");
}

export function displayName({ qualifiedName, signature, arity }: Identified): string {
  if (signature !== undefined) return `${qualifiedName}(${signature.replaceAll(",", ", ")})`;
  return arity === undefined ? qualifiedName : `${qualifiedName}/${arity}`;
}

/** What is around a declaration, nearest first. */
export function outerOf({ parent }: ParsedDeclaration): ParsedDeclaration[] {
  return parent === undefined ? [] : [parent, ...outerOf(parent)];
}
