import { oncePer } from "../collections/once-per.js";
import { perLine, type Outline } from "./outline.js";
import type { ParsedDeclaration } from "./parsers/parsed-declaration.js";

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
/** As in `class ACME_EXPORT Zip`. */
const EXPORT_MACRO = String.raw`(?<=class |struct )[A-Z\d_]+_(?:EXPORT|API) `;
const named = (source: string): RegExp => new RegExp(source.replaceAll("NAME", NAME), "u");

/** The first that matches names the line. */
const SHAPES = [
  // A Go method, whose receiver is its scope.
  named(String.raw`^func \((?:\w+ )?\*?(?<scope>\w+)[^)]*\) (?<name>NAME)`),
  named(
    String.raw`^(?:[\w"]+(?:\(\w+\))? )*?(?:${KEYWORD})[ *&]+(?:<[^>]*> |${EXPORT_MACRO})?(?:NAME(?:\.|::))*(?<name>NAME[?!]?)(?![\w$]| \*?NAME ?[(;=])`,
  ),
  named(String.raw`^attr_\w+ :(?<name>NAME)`),
  named(String.raw`^self\.(?<name>NAME):`),
  // A YAML key or a typed field.
  named(String.raw`^(?:[a-z]+ )*["']?(?:[\w/]+/)?(?<name>NAME(?:-\w+)*)["']?\??:(?!:)`),
  // A function, or a variable that is assigned.
  named(String.raw`^[^=("']*?(?<![\p{L}\d_$])(?<name>NAME)(?:<[^()=]*>|\[\w*\])?\?? ?(?:\(|=(?![=>]))`),
  // A field or a constant with no value.
  named(String.raw`^[^=("']*?(?<![\p{L}\d_$])(?<name>NAME)(?:[;,]| \{ get.*)?$`),
];
/** Go puts the type after the name. */
const GO_VALUE = named(
  String.raw`^(?!(?:func|type|if|else|for|switch|case|return|go|defer|package|import)\b)(?:var |const )?(?!var |const )(?<name>NAME)(?:, NAME)* [\p{L}*[<]`,
);
const RUST_IMPL = /^(?:unsafe )?impl\b(?:<.*?> | )(?:.* for )?[&\w:' ]*?(\w+)(?:<.*)?(?: where.*| ?\{\}?)?$/;
const STATEMENT =
  /^(?:if|else|elif|for|foreach|while|switch|try|catch|do|with|return|throw|new|import|package|(?:pub\(\w+\) )?use|using|from|require\w*|include\w*|declare|defined|end|export (?:\*|\{|default \w+;?$))(?![\w:])|^namespace [\w\\.]+;|^(?:const|var|type) \($|^[@}]|^<\?php$/;
/** Java's annotations, Rust's attributes and C's deprecation macros, before a declaration on the same line. */
const ANNOTATIONS =
  /^(?:(?:@(?!interface|type|opaque|(?:macro)?callback)[\w.]+(?:\([^()]*\))?|#\[[^\]]*\]|[A-Z_]*DEPRECATED\w* ?\([^()]*\)(?= \w)) )+/;
const JAVA_OPENING =
  /^(?:public|protected|private|static|final|abstract|synchronized|default)(?: [\w <>,.?&@[\]]*[\w>\]])?$/;
const JAVA_TYPE = /\b(?:class|interface|enum|record) /;
/** A member that is declared by assigning to it, as in `self.level = 1`. */
const OWNER = /^\s*(?:self|(?:module\.)?exports|\w+\.prototype)\.$/;
const ASSIGNED = /^[\w$]+(?::[^=\n]+)? = /;
const HAS_OVERLOADS = /\.(?:java|kts?|scala|groovy|cs|swift|cc|cpp|cxx|hh|hpp|hxx)$/i;
const PARAMETERS = /^(?:[^()]{1,400}|\([^()]*\)){0,40}/;
const LONGEST_HEAD = 200;
const MOST_PARAMETER_LINES = 20;

/** What a line of code declares. The shapes are loose on purpose: taking a use for a declaration only makes a verdict more careful. */
export const declarationAt = perLine((file, line): Declaration | undefined => {
  const parsed = parsedAt(file, line);
  if (parsed !== undefined) return { name: parsed.name, scope: parsed.scope, signature: parsed.signature };
  if (opensSplitDeclaration(file, line) || isImported(file, line)) return undefined;
  const head = headOf(file, line);
  const found = (file.path.endsWith(".go") ? GO_VALUE.exec(head)?.groups : undefined) ?? shapeOf(head);
  if (found?.name === undefined) return undefined;
  const isCallable =
    HAS_OVERLOADS.test(file.path) && head.includes(`${found.name}(`) && !isJavaValue(file, line, found.name);
  return {
    name: found.name,
    scope: found.scope ?? scopeAt(file, line),
    signature: isCallable ? signatureAt(file, line, found.name) : undefined,
  };
});

/** The first declaration on a line. */
function parsedAt({ parsed }: Outline, line: number): ParsedDeclaration | undefined {
  return parsed && parsedByLine(parsed).get(line);
}

const parsedByLine = oncePer(
  (parsed: readonly ParsedDeclaration[]) =>
    new Map(
      parsed.toReversed().flatMap((one) => (one.kind === "plugin" ? [] : [[one.line - 1, one] as const])),
    ),
);

/** A Java line with only modifiers and a type, such as `public @Nonnull`, above the line with the name. */
export function opensSplitDeclaration(file: Outline, line: number): boolean {
  if (!file.path.endsWith(".java") || file.isComment(line)) return false;
  const head = headOf(file, line);
  return JAVA_OPENING.test(head) && !JAVA_TYPE.test(head) && /^[\w<]/.test(headOf(file, line + 1));
}

/** In a list of imports, a name stands alone on its line as a field's may. */
function isImported(file: Outline, line: number): boolean {
  const [above] = file.ancestors(line);
  return above !== undefined && /^(?:from \S+ )?import\b/.test(headOf(file, above));
}

/** A record or an enum's constant has brackets, and no overloads. */
function isJavaValue(file: Outline, line: number, name: string): boolean {
  if (!file.path.endsWith(".java")) return false;
  const head = headOf(file, line);
  if (head.includes(`record ${name}(`)) return true;
  const scope = head.startsWith(`${name}(`) ? scopeLine(file, line) : undefined;
  return scope !== undefined && scope.name !== name && /\benum /.test(headOf(file, scope.line));
}

/** A quick test that rules out most uses of a name: those in an expression, and most after a dot. */
export function mayBeDeclared(file: Outline, offset: number): boolean {
  const before = file.before(offset);
  return (
    !file.isProse &&
    (!/[=(]|\.$/.test(before) ||
      /^\s*(?:func |def\w* |module |namespace |fun |pub\(|@|.*\bfunction )/.test(before) ||
      (OWNER.test(before) && ASSIGNED.test(file.text.slice(offset, offset + LONGEST_HEAD))))
  );
}

/** The start of a line's code, with its spacing evened out, and without a trailing comment or leading annotations. */
export const headOf = perLine((file, line): string => {
  const code = file.code(line).trimStart().slice(0, LONGEST_HEAD);
  const head = code
    .replace(/ \/\*.*?\*\/(?= \w)/g, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .replace(/ (?:\/\/|\/\*|# ).*/, "");
  // In Elixir, what follows an attribute's name is its value.
  return /^[@#A-Z]/.test(head) && !/\.exs?$/i.test(file.path) ? head.replace(ANNOTATIONS, "") : head;
});

/** Whether a declaration says `public`, `export` or the like. */
export function isExportedAt(file: Outline, line: number): boolean {
  const saysSo = (at: number): boolean =>
    /^(?:\w+ )*?(?:public|protected|export|pub)(?: |$)/.test(headOf(file, at));
  return (
    parsedAt(file, line)?.isExported ??
    (saysSo(line) || (opensSplitDeclaration(file, line - 1) && saysSo(line - 1)))
  );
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

const scopeName = perLine((file, line): string | undefined => {
  if (opensSplitDeclaration(file, line)) return undefined;
  const head = headOf(file, line);
  return RUST_IMPL.exec(head)?.[1] ?? shapeOf(head)?.name;
});

/** The nearest line above that has a name. */
function scopeLine(
  file: Outline,
  line: number,
): { readonly name: string; readonly line: number } | undefined {
  for (const above of file.ancestors(line)) {
    const name = scopeName(file, above);
    if (name !== undefined) return { name, line: above };
  }
  return undefined;
}

export function scopeAt(file: Outline, line: number): string {
  return scopeLine(file, line)?.name ?? "";
}

/** The other types that are named in the heading of the type around a line. */
export function basesAt(file: Outline, line: number): readonly string[] {
  const scope = scopeLine(file, line);
  return scope === undefined ? [] : typesInHeading(file, scope.line);
}

const typesInHeading = perLine((file, line): readonly string[] => {
  const text = file.text.slice(file.startOf(line), file.startOf(line) + LONGEST_HEAD * 2);
  // It goes on only where a line ends in a comma or a bracket, or the next adds to it.
  const [heading = ""] = text.split(/\{|(?<![,(\s])[ \t]*[\r\n]+(?!\s*(?:extends|implements|:))/, 1);
  return [...new Set(heading.match(/\b_?[A-Z]\w+/g))].filter((name) => name !== scopeName(file, line));
});

function signatureAt(file: Outline, line: number, name: string): string {
  const text = file.text.slice(file.startOf(line), file.startOf(line + MOST_PARAMETER_LINES));
  const [parameters = ""] = PARAMETERS.exec(text.slice(text.indexOf(`${name}(`) + name.length + 1)) ?? [];
  let plain = parameters.replace(/@[\w.]+(?:\([^()]*\))?|\b(?:final|const)\b|\/\*.*?\*\/|\/\/.*/g, "");
  for (let depth = 0; depth < 4 && plain.includes("<"); depth++) plain = plain.replace(/<[^<>]*>/g, " ");
  return plain.split(",").map(typeOf).join();
}

/** `Path file`, `file: Path` and `java.nio.Path file = null` are all `Path`. */
function typeOf(parameter: string): string {
  const [declared = ""] = parameter.split("=", 1);
  const type = /^[\w\s]+:(?!:)([^]*)/.exec(declared)?.[1] ?? declared.replace(/\b\w+\s*$/, "");
  return type.replace(/\.\.\./, "[]").replace(/\s+|\b\w+\./g, "");
}
