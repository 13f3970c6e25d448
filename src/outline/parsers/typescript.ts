import { parseSync, type AssignmentExpression, type Node } from "oxc-parser";
import { refuseDeepCode } from "../../io/syntax/nesting.js";
import type { Range, Source } from "../../io/syntax/source.js";
import { tagComment } from "./comments.js";
import type { FoundDeclaration, Kind, DeclarationReader } from "./parsed-declaration.js";
import { COMMON_JS_EXPORT, dottedName, exportedNames } from "./typescript-exports.js";

const KINDS: Readonly<Partial<Record<Node["type"], Kind>>> = {
  FunctionDeclaration: "function",
  TSDeclareFunction: "function",
  FunctionExpression: "function",
  ArrowFunctionExpression: "function",
  ClassDeclaration: "type",
  ClassExpression: "type",
  TSTypeAliasDeclaration: "type",
  TSEnumDeclaration: "type",
  TSInterfaceDeclaration: "interface",
  TSModuleDeclaration: "module",
};

interface ModuleFile {
  readonly text: string;
  /** Each comment, by the start of what follows it. */
  readonly before: ReadonlyMap<number, Range>;
}

/** Where a statement stands. */
interface ModuleContext {
  readonly parent: FoundDeclaration | undefined;
  /** In a `declare namespace` or a global declaration file, nothing needs to say `export`. */
  readonly isAmbient: boolean;
}

export function load(): Promise<DeclarationReader> {
  return Promise.resolve(read);
}

function read(source: Source): FoundDeclaration[] | undefined {
  refuseDeepCode(source);
  const { text } = source;
  const path = source.file.toLowerCase();
  const options = { preserveParens: false, ...(/\.[cm]?js$/.test(path) && { lang: "jsx" as const }) };
  let parsed = parseSync(path, text, options);
  // Only CommonJS may return at the top level.
  if (parsed.errors.length > 0) parsed = parseSync(path, text, { ...options, sourceType: "commonjs" });
  if (parsed.errors.length > 0) return undefined;

  const blanks = /\s*/y;
  const before = new Map<number, Range>();
  for (const { start, end } of parsed.comments) {
    blanks.lastIndex = end;
    blanks.test(text);
    before.set(blanks.lastIndex, { start, end });
  }
  const { body } = parsed.program;
  const isAmbient =
    /\.d\.[cm]?ts$/.test(path) && !body.some(({ type }) => /^(?:TS)?(?:Ex|Im)port/.test(type));
  return [...statements({ text, before }, body, { parent: undefined, isAmbient })];
}

function* statements(
  file: ModuleFile,
  body: readonly Node[],
  { parent, isAmbient }: ModuleContext,
): Generator<FoundDeclaration> {
  const exported = exportedNames(body);
  const byName = new Map<string, FoundDeclaration>();
  for (const statement of body) {
    const isExported =
      statement.type === "ExportNamedDeclaration" || statement.type === "ExportDefaultDeclaration";
    const node = (isExported ? statement.declaration : undefined) ?? statement;
    const declare = function* (
      id: Node,
      kind: Kind,
      outer: Range,
      value: Node | null | undefined,
    ): Generator<FoundDeclaration> {
      const isDeclared = isAmbient || ("declare" in node && node.declare === true);
      const isGlobal =
        node.type === "TSModuleDeclaration" && (node.kind === "global" || id.type === "Literal");
      const isVisible = isExported || isAmbient || isGlobal || exported.has(dottedName(id));
      const found = declared(file, id, outer, { kind, parent, isVisible, isExported, bases: basesOf(value) });
      if (found === undefined) return;
      byName.set(found.name, found);
      yield found;
      if (value?.type !== "TSModuleDeclaration") yield* members(file, value, found);
      else if (value.body) yield* statements(file, value.body.body, { parent: found, isAmbient: isDeclared });
    };

    if (node.type === "VariableDeclaration") {
      for (const [index, declarator] of node.declarations.entries()) {
        const { id, init } = declarator;
        const kind = (init && KINDS[init.type]) ?? (node.kind === "const" ? "constant" : "variable");
        yield* declare(id, kind, index === 0 ? statement : declarator, init ?? id.typeAnnotation);
      }
    } else if (node.type === "ExportNamedDeclaration" || node.type === "ExportAllDeclaration") {
      const specifiers = node.type === "ExportAllDeclaration" ? [node] : node.specifiers;
      for (const specifier of specifiers) {
        const isAlone = specifiers.length === 1 && !file.before.has(specifier.start);
        const own = { kind: "export", parent, isVisible: true, isExported: isAlone } as const;
        const found =
          specifier.exported && declared(file, specifier.exported, isAlone ? node : specifier, own);
        if (found) yield found;
      }
    } else if (node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression") {
      yield* assigned(file, node.expression, byName);
    } else if ("id" in node && node.id) {
      const kind = KINDS[node.type];
      if (kind !== undefined) yield* declare(node.id, kind, statement, node);
    } else if (statement.type === "ExportDefaultDeclaration" && node.type !== "Identifier") {
      // With no name, it goes by the word that importers know it by.
      const start = file.text.indexOf("default", statement.start);
      const id = { type: "Identifier", name: "default", start, end: start } as const;
      yield* declare(id, KINDS[node.type] ?? "constant", statement, node);
    }
  }
}

/** `exports.read = …`, `module.exports = { … }`, `Zip.read = …` and `Zip.prototype.read = …`. */
function* assigned(
  file: ModuleFile,
  node: AssignmentExpression,
  byName: ReadonlyMap<string, FoundDeclaration>,
): Generator<FoundDeclaration> {
  const { left, right } = node;
  const target = dottedName(left);
  const isExport = COMMON_JS_EXPORT.test(target);
  const [, owner = "", member] = /^([^.]+)(?:\.prototype)?\.([^.]+)$/.exec(target) ?? [];
  const parent = isExport ? undefined : byName.get(owner);
  if (left.type !== "MemberExpression" || (!isExport && parent === undefined)) return;
  const isWhole = member === (isExport ? "exports" : "prototype");
  if (isWhole && right.type === "ObjectExpression") {
    yield* members(file, right, parent);
    return;
  }
  const id = isWhole ? "id" in right && right.id : left.property;
  const valueKind = KINDS[right.type] ?? (parent ? "field" : "export");
  const kind = parent && valueKind === "function" ? "method" : valueKind;
  const found = id && declared(file, id, node, { kind, parent, isVisible: true, bases: basesOf(right) });
  if (!found) return;
  yield found;
  yield* members(file, right, found);
}

function membersIn(node: Node | null | undefined): readonly Node[] {
  switch (node?.type) {
    case "ClassDeclaration":
    case "ClassExpression":
    case "TSInterfaceDeclaration":
      return node.body.body;
    case "TSEnumDeclaration":
      return node.body.members;
    case "TSTypeLiteral":
      return node.members;
    case "ObjectExpression":
      return node.properties;
    case "TSTypeAliasDeclaration":
    case "TSTypeAnnotation":
      return membersIn(node.typeAnnotation);
    case "TSIntersectionType":
    case "TSUnionType":
      return node.types.flatMap(membersIn);
    case "TSAsExpression":
    case "TSSatisfiesExpression":
      return membersIn(node.expression);
    default:
      return [];
  }
}

function* members(
  file: ModuleFile,
  owner: Node | null | undefined,
  parent: FoundDeclaration | undefined,
): Generator<FoundDeclaration> {
  for (const node of membersIn(owner)) {
    const id =
      node.type === "TSEnumMember"
        ? node.id
        : "computed" in node && "key" in node && !node.computed && node.key;
    if (!id) continue;
    const value = "value" in node && typeof node.value === "object" ? (node.value as Node | null) : null;
    const accessibility = "accessibility" in node ? node.accessibility : null;
    const isConstructor = "kind" in node && node.kind === "constructor";
    const isMethod = node.type === "TSMethodSignature" || (value !== null && "params" in value);
    const ofObject = isMethod ? "method" : "field";
    const kind = node.type === "TSEnumMember" ? "constant" : parent ? ofObject : "export";
    const found = declared(file, id, node, {
      kind: isConstructor ? "constructor" : kind,
      parent,
      isVisible: accessibility !== "private" && id.type !== "PrivateIdentifier",
      isExported: accessibility === "public" || accessibility === "protected",
      isOverride: "override" in node && node.override === true,
      isDefaultConstructor: isConstructor && value !== null && "params" in value && value.params.length === 0,
    });
    if (found === undefined) continue;
    yield found;
    yield* members(file, value ?? ("typeAnnotation" in node ? node.typeAnnotation : null), found);
  }
}

function basesOf(node: Node | null | undefined): string[] {
  const isClass = node?.type === "ClassDeclaration" || node?.type === "ClassExpression";
  const bases = isClass
    ? [node.superClass, ...(node.implements ?? []).map(({ expression }) => expression)]
    : (node?.type === "TSInterfaceDeclaration" ? node.extends : []).map(({ expression }) => expression);
  return bases.flatMap(
    (base) => (base && nameOf(base.type === "MemberExpression" ? base.property : base)) ?? [],
  );
}

function nameOf(id: Node): string | undefined {
  if (id.type === "TSQualifiedName") return id.right.name;
  if (id.type === "Literal") return String(id.value);
  return id.type === "Identifier" || id.type === "PrivateIdentifier" ? id.name : undefined;
}

/** Returns undefined for a pattern, which has no one name. */
function declared(
  { text, before }: ModuleFile,
  id: Node,
  outer: Range,
  own: Omit<FoundDeclaration, "name" | "nameStart" | "start" | "end">,
): FoundDeclaration | undefined {
  const name = nameOf(id);
  if (name === undefined) return undefined;
  const place = { name, nameStart: id.start, start: startOf(outer), end: outer.end };
  const comments: Range[] = [];
  for (let comment = before.get(place.start); comment; comment = before.get(comment.start))
    comments.push(comment);
  const { isInternal, isOverride, ...comment } = tagComment(text, comments.reverse(), place);
  return {
    ...own,
    ...place,
    ...comment,
    isVisible: own.isVisible && !isInternal && !name.startsWith("_"),
    isOverride: isOverride || own.isOverride === true,
  };
}

/** A class's decorators may stand before its `export`, and outside the statement's range. */
function startOf(outer: Range & { readonly declaration?: Node | null }): number {
  const inner = outer.declaration;
  const [decorator] = inner?.type === "ClassDeclaration" ? inner.decorators : [];
  return Math.min(outer.start, decorator?.start ?? outer.start);
}
