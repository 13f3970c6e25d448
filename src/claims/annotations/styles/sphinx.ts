import { headOf } from "../../../outline/declaration.js";
import { isInLiteralBlock } from "../../../outline/literal-blocks.js";
import type { Outline } from "../../../outline/outline.js";
import { enclosingDefinition, nextDeclaration, place, term } from "../../../outline/subject.js";
import { namedTerm, quotedTerm, sectionTerm } from "../../../outline/terms.js";
import type { Role, Subject } from "../../../rule/annotations/statement.js";
import { writtenIn, type Style } from "./style.js";

const NAME = "(?:version-?(?:added|changed|deprecated|removed)|deprecated(?:-removed)?)";
const NAMES = ["versionadded", "versionchanged", "versionremoved", "deprecated"];
const DIRECTIVE = new RegExp(
  String.raw`(?:\.\. +(?<rst>${NAME}) ?::|(?:\`{3}|:{3})\{(?<myst>${NAME})\})[ \t]*(?<written>\S.*)`,
  "gi",
);
const ANY_DIRECTIVE = /^(?:\.\. +([\w:-]+):: *|(?:`{3,}|:{3,})\{([\w:-]+)\} *)(.*)/;
const ASIDE =
  /^(?:note|warning|tip|hint|important|caution|attention|admonition|seealso|only|tab|version|deprecated)/;
const FIELD = /^:(?:param|keyword|arg) (?:.* )?\**(\w+):|^(\w+) ?(?::|\(.*\):)/;
const LONGEST_BODY = 12;
const FURTHEST_MODULE = 10;

/** Sphinx's directives, in reStructuredText, MyST and docstrings. */
export const sphinx: Style = {
  hint: /[Vv]ersion-?(?:[Aa]dded|[Cc]hanged|[Dd]eprecated|[Rr]emoved)|[Dd]eprecated(?:-removed)?(?: ?::|\})/,
  typos: [
    {
      shape: /\.(?<![\w.)\]]\.)\.{0,2} *[A-Za-z][A-Za-z_-]{6,16}(?: [a-z]{5,7})?(?: ?:[: \xA0]*| +)/g,
      tags: NAMES.map((name) => `.. ${name}::`),
    },
    { shape: /\{(?<=[`:]{3}\{)[\w -]{8,18}\} */g, tags: NAMES.map((name) => `{${name}}`) },
  ],
  *find(file) {
    for (const match of file.text.matchAll(DIRECTIVE)) {
      const { rst, myst = "" } = match.groups ?? {};
      const line = file.lineOf(match.index);
      const opensLine = /^[\s#:*/`]*(?:r?"""|r?''')?\s*$/.test(file.before(match.index));
      if (!opensLine || isInLiteralBlock(file, line)) continue;
      const { start, written } = writtenIn(match);
      yield {
        start,
        written: [written, ...(rst ? indentedBody(file, line, match.index) : fencedBody(file, line))].join(
          " ",
        ),
        role: roleOf((rst ?? myst).toLowerCase()),
        subject: () => (file.isComment(line) ? nextDeclaration(file, line) : describedAround(file, line)),
      };
    }
  },
};

function roleOf(name: string): Role {
  return (["deprecated", "added", "changed"] as const).find((role) => name.includes(role)) ?? "removed";
}

function* indentedBody(file: Outline, line: number, offset: number): Generator<string> {
  const column = file.before(offset).length;
  for (let below = line + 1; below <= line + LONGEST_BODY; below++) {
    const start = file.line(below).search(file.isComment(line) ? /[^\s#:*/]/ : /\S/);
    if (start > column) yield file.line(below).slice(start);
    else if (start !== -1) return;
  }
}

function* fencedBody(file: Outline, line: number): Generator<string> {
  for (let below = line + 1; below <= line + LONGEST_BODY; below++) {
    if (/^\s*(?:`{3}|:{3})/.test(file.line(below))) return;
    yield file.line(below);
  }
}

/** What the docstring or the part of a document around a line describes. */
export function describedAround(file: Outline, line: number): Subject {
  if (!file.isProse) return enclosingDefinition(file, line, parameterOrPlace);
  let isDirect = true;
  for (const above of file.ancestors(line)) {
    const head = headOf(file, above);
    const [, rst, myst, argument = ""] = ANY_DIRECTIVE.exec(head) ?? [];
    const directive = rst ?? myst;
    const written = directive === undefined ? quotedTerm(head) : ASIDE.test(directive) ? "" : argument;
    if (written) return namedTerm(written, isDirect, outerTerm(file, above));
    isDirect = false;
  }
  const module = file.indent(line) === 0 ? moduleAbove(file, line) : undefined;
  return module === undefined ? sectionTerm(file, line, isDirect) : namedTerm(module, true);
}

function parameterOrPlace(head: string, definition: string): Subject {
  const field = FIELD.exec(head);
  const parameter = field?.[1] ?? field?.[2];
  return parameter === undefined || /^[A-Z]/.test(parameter)
    ? place(head, definition)
    : term(parameter, definition);
}

/** The `module` directive has no body, so its annotation follows it, with only other directives between. */
function moduleAbove(file: Outline, line: number): string | undefined {
  for (let above = line - 1; above >= Math.max(0, line - FURTHEST_MODULE); above--) {
    if (file.indent(above) !== 0) continue;
    const [, directive, , argument] = ANY_DIRECTIVE.exec(file.line(above)) ?? [];
    if (directive === "module" || directive === "py:module") return argument;
    if (!directive?.endsWith("author")) break;
  }
  return undefined;
}

/** The directive that an option or a method is listed under. */
function outerTerm(file: Outline, line: number): string {
  const [above = -1] = file.ancestors(line);
  return /\w[\w:.-]*/.exec(ANY_DIRECTIVE.exec(headOf(file, above))?.[3] ?? "")?.[0] ?? "";
}
