import type { ParsedDeclaration } from "../../../outline/parsers/parsed-declaration.js";
import type { Value } from "../../../rule/annotations/statement.js";
import { groupBy } from "../../../collections/group-by.js";
import { IGNORE_MARKER, isIgnoredAt } from "../../ignore-markers.js";
import type { Parsed } from "../parse/parse-annotations.js";
import type { CodeFile, DeclarationInFile } from "./code-files.js";
import { identityOf, outerOf } from "./identity.js";

/** What no style reads, and beside which another annotation would be a second one. */
const SAYS_WHEN =
  /(?:^|[\s*])[@\\]since\b|version_added:|\b(?:(?:new|added|available) in|since:?) (?:version )?v?\d+\.\d/i;
const HABIT = { least: 10, share: 0.9 };
const CALLS_SUPER = /\b(?:super(?:\([\w, ]*\))?\.|parent::)(\w+)\(/g;

/** The declarations of a file that need an annotation if they are new. */
export function candidatesIn(file: CodeFile): DeclarationInFile[] {
  const exports = groupBy(
    file.declarations.flatMap((one) => (one.kind === "export" ? [[one.qualifiedName, one] as const] : [])),
  );
  const groups = groupBy(file.declarations.map((one) => [identityOf(one), one]));
  const needsNoDoc = annotatesAll(file, [...groups.values()]);
  return [...groups.values()].flatMap((overloads) => {
    const declaration =
      overloads.find(({ isPublic, doc }) => isPublic && doc) ??
      overloads.find((one) => needsNoDoc && isTopLevelApi(one));
    if (declaration === undefined || !isAsked(file, declaration)) return [];
    const forms = [...overloads, ...(exports.get(declaration.qualifiedName) ?? [])];
    return forms.some((one) => isExempt(file, one)) ? [] : { file, declaration };
  });
}

function isTopLevelApi({ isPublic, scope, kind }: ParsedDeclaration): boolean {
  return isPublic && scope === "" && kind !== "export";
}

/** Whether a file's habit is to annotate all that it exports, as in gcanti/fp-ts. A missing comment is then no excuse. */
function annotatesAll(file: CodeFile, groups: readonly (readonly ParsedDeclaration[])[]): boolean {
  const api = groups.filter((overloads) => overloads.some(isTopLevelApi));
  const { length } = api.filter((overloads) => overloads.some((one) => addedIn(file, one).length > 0));
  return length >= HABIT.least && length >= HABIT.share * api.length;
}

/** Of Ansible's documentation, only plugins and their options. A fragment is a part of other plugins. */
function isAsked({ path }: CodeFile, declaration: ParsedDeclaration): boolean {
  if (declaration.kind === "plugin") return !isFragment(path);
  return declaration.kind !== "option" || [declaration, ...outerOf(declaration)].at(-2)?.scope === "options";
}

export function isFragment(path: string): boolean {
  return /(?:^|\/)doc_fragments\//.test(path);
}

function isExempt(file: CodeFile, declaration: ParsedDeclaration): boolean {
  const { isDeprecated, isOverride, isInterfaceMethod, isDefaultConstructor, notes, line } = declaration;
  const { outline, source } = file;
  const said = notes.map(({ start, end }) => source.text.slice(start, end)).join("\n");
  return (
    isDeprecated ||
    isOverride ||
    isInterfaceMethod ||
    isDefaultConstructor ||
    addedIn(file, declaration).length > 0 ||
    SAYS_WHEN.test(said) ||
    said.includes(IGNORE_MARKER) ||
    isIgnoredAt(outline, line - 1) ||
    callsSuper(file, declaration)
  );
}

/** Where overrides are not marked and the base is another project's, this is the only sign of one. */
function callsSuper({ source }: CodeFile, { kind, signature, name, start, end }: ParsedDeclaration): boolean {
  if (kind !== "method" || signature !== undefined) return false;
  return [...source.text.slice(start, end).matchAll(CALLS_SUPER)].some(([, called]) => called === name);
}

/** An attribute such as `@API(since)` dates the last change of status, and takes the place of an annotation. */
function addedIn({ annotationsOn }: CodeFile, declaration: ParsedDeclaration): Parsed[] {
  return (annotationsOn.get(declaration) ?? []).filter(
    ({ role, start }) =>
      role === "added" || (role === "changed" && declaration.start <= start && start < declaration.nameStart),
  );
}

/** The values on a type and on what is around it, or with no type, on the file. */
export function valuesOn(file: CodeFile, type: ParsedDeclaration | undefined): Value[] {
  const annotations = type
    ? [type, ...outerOf(type)].flatMap((one) => addedIn(file, one))
    : file.annotations.filter(({ role, subject }) => role === "added" && subject.kind === "file");
  return annotations.flatMap(({ value, remark }) => (remark === "" ? value : []));
}
