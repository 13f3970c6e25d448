import { posix } from "node:path";
import type { Subject } from "../rule/annotations/statement.js";
import { basesAt, declarationAt, headOf, scopeAt } from "./declaration.js";
import { headingLines, opensSection } from "./headings.js";
import { C_FAMILY, type Outline } from "./outline.js";

const ATTRIBUTE = /^(?:@(?!interface|type |opaque|(?:macro)?callback)|#|\[|[)\]]|template ?<)/;
const OVERRIDE = /@Override|@override|@impl\b|^[ \t]*(?:\w+ )*override |@inherit[Dd]oc/m;
const FILE_HEADER =
  /^(?:package|import|namespace [\w\\.]+;|use|using|declare|require|if \( ?! ?defined|defined|["']use )/;
const FILE_TAG = /[*\s][@\\](?:module|file|fileoverview|overview|packageDocumentation)(?!\S)/i;
const DEFINING_TAG = /[*\s][@\\]((?:typedef|callback|event|external|defgroup|addtogroup|page)(?!\S).*)/;
const EXPORTED = /^(?:\w+ )*?(?:public|protected|export|pub) /;
const DEFINITION = /^(?:async )?(?:c?p?def|class|defmodule|defprotocol|(?:pub )?mod) /;
const HOOK = /\b(?:apply_filters|do_action)\w*\( ?["']([\w-]+)["']/;
const DIRECTIVE = /^(?:\.\. +([\w:-]+):: *|(?:`{3,}|:{3,})\{([\w:-]+)\} *)(.*)/;
const ASIDE =
  /^(?:note|warning|tip|hint|important|caution|attention|admonition|seealso|only|tab|version|deprecated)/;
const FIELD = /^:(?:param|keyword|arg) (?:.* )?\**(\w+):|^(\w+) ?(?::|\(.*\):)/;
/** A line that is only code in backticks, after an optional label such as `Class:`. */
const QUOTED_TERM = /^(?:#+ |[*-] )?(?:[\w ]+: )?(?::[\w:]+:)?`+([^`]+)`+$/;
/** A string in the plugin itself, or the top key of a YAML file beside it. */
const OPENS_PLUGIN_DOCS = /^\w+ ?= ?r?["']{3}|^DOCUMENTATION:/;
const FURTHEST_DECLARATION = 80;
const FURTHEST_MODULE = 10;
const LONGEST_ATTRIBUTE = 10;

/** Where to look for what an annotation is about. */
export interface SubjectHint {
  /** The next declaration, the one around it, or a name that the annotation's own comment gives. */
  readonly subject: "next" | "enclosing" | { readonly name: string };
  /** The value is YAML, where a bare 1.10 would be read as 1.1. */
  readonly isYaml?: boolean;
}

/** What an annotation on this line is about. */
export function subjectOf(file: Outline, line: number, { subject, isYaml }: SubjectHint): Subject {
  if (typeof subject === "object") return term(subject.name);
  if (subject === "next") return nextDeclaration(file, line);
  if (file.isProse) return enclosingTerm(file, line);
  return isYaml ? enclosingKey(file, line) : enclosingDefinition(file, line);
}

function term(name: string, scope = ""): Subject {
  return { kind: "term", name, scope };
}

function place(name: string, scope = ""): Subject {
  return { kind: "place", name, scope };
}

function wholeFile({ path }: Outline): Subject {
  const { name, dir } = posix.parse(path);
  const namesFolder = /^(?:index|mod|lib|doc|__init__|package-info)$/.test(name);
  return { kind: "file", name: namesFolder ? posix.basename(dir) || name : name, scope: "" };
}

/** A Rust attribute may be spread over lines, with more arguments below its version. */
function attributeStart(file: Outline, line: number): number {
  let above = line - 1;
  while (line - above < LONGEST_ATTRIBUTE && file.indent(above) >= file.indent(line)) above--;
  return /^#\[[^\]]*$/.test(headOf(file, above)) ? above : line;
}

/** The subject of a block comment that stands on its own, and is not about the code below it. */
function standaloneSubject(file: Outline, line: number): Subject | undefined {
  const start = file.commentStart(line);
  let end = line + 1;
  while (end - line < FURTHEST_DECLARATION && file.commentStart(end) === start) end++;
  const comment = file.text.slice(
    file.startOf(Math.max(start, line - FURTHEST_DECLARATION)),
    file.startOf(end),
  );
  const tag = DEFINING_TAG.exec(comment);
  if (tag !== null) return place(tag[1] ?? "");
  const isHeader = start === 0 && comment.includes("*/") && file.isBlank(end);
  return isHeader || FILE_TAG.test(comment) ? wholeFile(file) : undefined;
}

/** C is often written with a function's name at the start of the line below its type. */
function isReturnType(file: Outline, line: number): boolean {
  return (
    C_FAMILY.test(file.path) &&
    /^[\w *]+$/.test(headOf(file, line)) &&
    /^\w+ ?\(/.test(headOf(file, line + 1))
  );
}

function nextDeclaration(file: Outline, line: number): Subject {
  const standalone = file.isComment(line) ? standaloneSubject(file, line) : undefined;
  if (standalone !== undefined) return standalone;
  const start = file.isComment(line) ? file.commentStart(line) : line;
  let attributeIndent = file.isComment(line) ? Infinity : file.indent(attributeStart(file, line));
  for (let below = line + 1; below < Math.min(file.lineCount, line + FURTHEST_DECLARATION); below++) {
    // A second doc comment has the declaration, so this one is about the file or about something unwritten.
    if (file.isComment(line) && file.commentStart(below) === below && /^\s*\/\*\*/.test(file.line(below)))
      break;
    if (file.isBlank(below) || file.isComment(below) || file.indent(below) > attributeIndent) continue;
    const head = headOf(file, below);
    if (ATTRIBUTE.test(head) && !/^#\s*define/.test(head)) {
      attributeIndent = file.indent(below);
      continue;
    }
    if (isReturnType(file, below)) continue;
    if (FILE_HEADER.test(head) && declarationAt(file, below) === undefined) break;
    const hook = HOOK.exec(head)?.[1];
    if (hook !== undefined) return term(hook);
    const declared = declarationAt(file, below);
    if (declared === undefined) return place(head, scopeAt(file, below));
    const isOverride = OVERRIDE.test(file.text.slice(file.startOf(start), file.startOf(below + 1)));
    const { name, scope, signature } = declared;
    return {
      kind: "declaration",
      name,
      scope,
      signature,
      isOverride,
      bases: basesAt(file, below),
      isExported: EXPORTED.test(head),
    };
  }
  return file.indent(start) === 0 ? wholeFile(file) : place("", scopeAt(file, line));
}

/** In a docstring: the function or class, or the parameter that the annotation is listed under. */
function enclosingDefinition(file: Outline, line: number): Subject {
  let inner: string | undefined;
  for (const above of file.ancestors(line)) {
    const head = headOf(file, above);
    const declared = DEFINITION.test(head) ? declarationAt(file, above) : undefined;
    if (declared === undefined) inner ??= head;
    else if (inner === undefined) return { kind: "declaration", ...declared, bases: basesAt(file, above) };
    else {
      const field = FIELD.exec(inner);
      const parameter = field?.[1] ?? field?.[2];
      return parameter === undefined || /^[A-Z]/.test(parameter)
        ? place(inner, declared.name)
        : term(parameter, declared.name);
    }
  }
  return inner === undefined ? wholeFile(file) : place(inner);
}

function enclosingKey(file: Outline, line: number): Subject {
  const [above] = file.ancestors(line);
  if (above === undefined || OPENS_PLUGIN_DOCS.test(file.line(above))) return wholeFile(file);
  const head = headOf(file, above);
  const item = /^- (?:name|key): ["']?([\w-]+)/.exec(head)?.[1];
  if (item !== undefined) return { kind: "key", name: item, scope: scopeAt(file, above) };
  const declared = head.startsWith("-") ? undefined : declarationAt(file, above);
  // Ansible's attributes describe what a module could do long before they were listed.
  if (declared === undefined || declared.scope === "attributes") return place(head, scopeAt(file, above));
  return { kind: "key", ...declared };
}

function enclosingTerm(file: Outline, line: number): Subject {
  const heading = headingLines(file)[line] ?? -1;
  const title = headOf(file, heading);
  let isDirect = true;
  for (const above of file.ancestors(line)) {
    const head = headOf(file, above);
    const [, rst, myst, argument = ""] = DIRECTIVE.exec(head) ?? [];
    const directive = rst ?? myst;
    const written =
      directive === undefined ? QUOTED_TERM.exec(head)?.[1] : ASIDE.test(directive) ? "" : argument;
    if (written) return named(written, isDirect, outerTerm(file, above));
    // A list in a block of metadata is part of the annotation.
    isDirect &&= /^(?:- )?(?:added|deprecated|changes|version):/.test(head);
  }
  const module = file.indent(line) === 0 ? moduleAbove(file, line) : undefined;
  if (module !== undefined) return named(module, true);
  const written = QUOTED_TERM.exec(title)?.[1];
  if (written === undefined) return heading === -1 ? place("") : place(title.replace(/^#+ /, ""));
  return named(written, isDirect && opensSection(file, heading, line));
}

/** Sphinx's `module` directive has no body, so its annotation follows it, with only other directives between. */
function moduleAbove(file: Outline, line: number): string | undefined {
  for (let above = line - 1; above >= Math.max(0, line - FURTHEST_MODULE); above--) {
    if (file.indent(above) !== 0) continue;
    const [, directive, , argument] = DIRECTIVE.exec(file.line(above)) ?? [];
    if (directive === "module" || directive === "py:module") return argument;
    if (!directive?.endsWith("author")) break;
  }
  return undefined;
}

/** The directive that an option or a method is listed under. */
function outerTerm(file: Outline, line: number): string {
  const [above = -1] = file.ancestors(line);
  return /\w[\w:.-]*/.exec(DIRECTIVE.exec(headOf(file, above))?.[3] ?? "")?.[0] ?? "";
}

/** `fs.promises.open(path)` is `open` in `promises`, and `--dry-run=MODE` is `dry-run`. */
function named(written: string, isDirect: boolean, outer = ""): Subject {
  const path = /^(?:new |[-:'"\\]+)?([\w-]+(?:(?:\.|::|#)[\w-]+)*)(?:$|[(=['":]| [<[=]|(?<=^--\S+) )/.exec(
    written,
  )?.[1];
  if (path === undefined) return place(written, outer);
  const parts = path.split(/\.|::|#/);
  return (isDirect ? term : place)(parts.at(-1) ?? path, parts.at(-2) ?? outer);
}
