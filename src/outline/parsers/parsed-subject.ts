import type { Range } from "../../io/syntax/source.js";
import type { Subject } from "../../rule/annotations/statement.js";
import type { Outline } from "../outline.js";
import type { ParsedDeclaration } from "./parsed-declaration.js";

type Owners = ReadonlyMap<number, readonly { readonly note: Range; readonly owner: ParsedDeclaration }[]>;

const indexes = new WeakMap<readonly ParsedDeclaration[], Owners>();

/** A file may have thousands of annotations, so the notes are listed by line. */
function ownersByLine(file: Outline, declarations: readonly ParsedDeclaration[]): Owners {
  const known = indexes.get(declarations);
  if (known !== undefined) return known;
  const index = new Map<number, { note: Range; owner: ParsedDeclaration }[]>();
  for (const owner of declarations) {
    for (const note of owner.notes) {
      for (let line = file.lineOf(note.start); file.startOf(line) < note.end; line++) {
        const owners = index.get(line) ?? [];
        index.set(line, owners);
        owners.push({ note, owner });
      }
    }
  }
  indexes.set(declarations, index);
  return index;
}

/** The declarations that an annotation at an offset is about. There are several under a group's comment. */
export function annotatedAt(
  file: Outline,
  declarations: readonly ParsedDeclaration[],
  offset: number,
): ParsedDeclaration[] {
  const line = file.lineOf(offset);
  const [above = -1] = file.ancestors(line);
  return (ownersByLine(file, declarations).get(line) ?? [])
    .filter(({ note, owner }) => {
      // Under a line of its docstring, it is about that line, such as a parameter.
      const isNested =
        owner.doc?.syntax === "docstring" &&
        file.startOf(above) > owner.nameStart &&
        above >= file.lineOf(note.start);
      return note.start <= offset && offset < note.end && !isNested;
    })
    .map(({ owner }) => owner);
}

/**
 * What an annotation at an offset is about. Returns undefined where that is no declaration, but the file, a
 * parameter, a hook or something inside a function. The line reader names those.
 */
export function parsedSubjectOf(
  file: Outline,
  declarations: readonly ParsedDeclaration[],
  offset: number,
): Subject | undefined {
  const [declaration] = annotatedAt(file, declarations, offset);
  if (declaration === undefined || declaration.kind === "plugin") return undefined;
  const { kind, name, scope, signature, isOverride, isExported, parent } = declaration;
  // A default export with no name has none to look for.
  if (name === "default" && parent === undefined) return undefined;
  if (kind === "option") return { kind: "key", name, scope };
  return { kind: "declaration", name, scope, signature, isOverride, isExported, bases: parent?.bases ?? [] };
}
