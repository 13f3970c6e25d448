import type { Outline } from "./outline.js";

export interface Declaration {
  readonly name: string;
  /** The name of what it is a member of. Empty at the top of a file. */
  readonly scope: string;
  /** The parameters' types, in a language where they tell overloads apart. */
  readonly signature: string | undefined;
}

const NAME = String.raw`[\p{L}_$][\p{L}\d_$]*`;
const KEYWORD =
  "class|@?interface|enum(?: class)?|record|struct|trait|union|module|namespace|object|protocol|@?type|typealias|mod|" +
  "def(?:p|macrop?|guardp?|delegate|module|protocol)?|@(?:macro)?callback|@opaque|fn|fun|func|function|macro_rules!|#\\s*define";
const named = (source: string): RegExp => new RegExp(source.replaceAll("NAME", NAME), "u");

/** The first that matches names the line. */
const SHAPES = [
  // A Go method, whose receiver is its scope.
  named(String.raw`^func \((?:\w+ )?\*?(?<scope>\w+)[^)]*\) (?<name>NAME)`),
  named(
    String.raw`^(?:[\w"]+(?:\(\w+\))? )*?(?:${KEYWORD})[ *&]+(?:<[^>]*> )?(?:NAME(?:\.|::))*(?<name>NAME[?!]?)(?![\w$]| \*?NAME ?[(;=])`,
  ),
  named(String.raw`^attr_\w+ :(?<name>NAME)`),
  // A YAML key or a typed field.
  named(String.raw`^(?:[a-z]+ )*["']?(?:[\w/]+/)?(?<name>NAME(?:-\w+)*)["']?\??:(?!:)`),
  // A function, or a variable that is assigned.
  named(String.raw`^[^=("']*?(?<![\p{L}\d_$])(?<name>NAME)(?:<[^()=]*>|\[\w*\])?\?? ?(?:\(|=(?![=>]))`),
  // A field or a constant with no value.
  named(String.raw`^[^=("']*?(?<![\p{L}\d_$])(?<name>NAME)(?:[;,]| \{ get.*)?$`),
];
const RUST_IMPL = /^(?:unsafe )?impl\b(?:<.*?> | )(?:.* for )?[&\w:' ]*?(\w+)(?:<.*)?(?: where.*| ?\{\}?)?$/;
const STATEMENT =
  /^(?:if|else|elif|for|foreach|while|switch|try|catch|do|with|return|throw|new|import|package|use|using|from|require\w*|include\w*|declare|defined|end|export (?:\*|\{|default \w+;?$))(?![\w:])|^namespace [\w\\.]+;|^[@}]/;
const ANNOTATIONS = /^(?:@(?!interface|type|opaque|(?:macro)?callback)[\w.]+(?:\([^()]*\))? )+/;
const HAS_OVERLOADS = /\.(?:java|kts?|scala|groovy|cs|swift|cc|cpp|cxx|hh|hpp|hxx)$/i;
const LONGEST_HEAD = 200;
const MOST_PARAMETER_LINES = 20;

/** What a line of code declares. The shapes are loose on purpose: taking a use for a declaration only spares a claim. */
export function declarationAt(
  file: Outline,
  line: number,
  only?: ReadonlySet<string>,
): Declaration | undefined {
  const head = headOf(file, line);
  const found = shapeOf(head);
  if (found?.name === undefined || only?.has(found.name) === false) return undefined;
  const isCallable = HAS_OVERLOADS.test(file.path) && head.includes(`${found.name}(`);
  return {
    name: found.name,
    scope: found.scope ?? scopeAt(file, line),
    signature: isCallable ? signatureAt(file, line, found.name) : undefined,
  };
}

/** A quick test that rules out most uses of a name: those in an expression, or after a dot. */
export function mayBeDeclared(file: Outline, offset: number): boolean {
  const before = file.before(offset);
  return (
    !file.isProse &&
    (!/[=(]|\.$/.test(before) || /^\s*(?:func |def |fun |pub\(|@|.*\bfunction )/.test(before))
  );
}

export function headOf(file: Outline, line: number): string {
  const head = file
    .line(line)
    .trimStart()
    .slice(0, LONGEST_HEAD)
    .replace(/\s+/g, " ")
    .replace(/ (?:\/\/|\/\*|# ).*/, "");
  // In Elixir, what follows an attribute's name is its value.
  return /\.exs?$/i.test(file.path) ? head : head.replace(ANNOTATIONS, "");
}

function shapeOf(head: string): { name?: string; scope?: string } | undefined {
  if (STATEMENT.test(head) && !/^@(?:interface|type|opaque|(?:macro)?callback) /.test(head)) return undefined;
  if (RUST_IMPL.test(head)) return undefined;
  for (const shape of SHAPES) {
    const groups = shape.exec(head)?.groups;
    if (groups !== undefined) return groups;
  }
  return undefined;
}

/** The nearest line above that has a name. */
function scopeLine(
  file: Outline,
  line: number,
): { readonly name: string; readonly line: number } | undefined {
  for (const above of file.ancestors(line)) {
    const head = headOf(file, above);
    const name = RUST_IMPL.exec(head)?.[1] ?? shapeOf(head)?.name;
    if (name !== undefined) return { name, line: above };
  }
  return undefined;
}

export function scopeAt(file: Outline, line: number): string {
  return scopeLine(file, line)?.name ?? "";
}

/** The capitalised names in the heading of the type around a line. A heading may take several lines. */
export function basesAt(file: Outline, line: number): string[] {
  const scope = scopeLine(file, line);
  if (scope === undefined) return [];
  const [heading = ""] = file.text
    .slice(file.startOf(scope.line), file.startOf(Math.min(line, scope.line + 4)))
    .split(/\{|:\s*\n|\n\s*\n/, 1);
  return [...new Set(heading.slice(0, LONGEST_HEAD * 2).match(/\b_?[A-Z]\w+/g))].filter(
    (name) => name !== scope.name,
  );
}

function signatureAt(file: Outline, line: number, name: string): string {
  const text = file.text.slice(file.startOf(line), file.startOf(line + MOST_PARAMETER_LINES));
  const [parameters = ""] = text
    .slice(text.indexOf(`${name}(`) + name.length + 1)
    .replace(/@[\w.]+(?:\([^()]*\))?|\b(?:final|const)\b|\/\*.*?\*\/|\/\/.*/g, "")
    .split(")", 1);
  let plain = parameters;
  for (let depth = 0; depth < 4; depth++) plain = plain.replace(/<[^<>]*>/g, " ");
  return plain.split(",").map(typeOf).join();
}

/** `Path file`, `file: Path` and `java.nio.Path file = null` are all `Path`. */
function typeOf(parameter: string): string {
  const [declared = ""] = parameter.split("=", 1);
  const type = /^[\w\s]+:(?!:)([^]*)/.exec(declared)?.[1] ?? declared.replace(/\b\w+\s*$/, "");
  return type.replace(/\.\.\./, "[]").replace(/\s+|\b\w+\./g, "");
}
