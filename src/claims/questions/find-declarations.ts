import { join } from "node:path";
import { asUtf8 } from "../../io/read/as-utf8.js";
import { pathFrom, type Folders } from "../../io/read/location.js";
import { declarationAt } from "../../outline/declaration.js";
import { Outline, PROSE } from "../../outline/outline.js";
import { loadParser } from "../../outline/parsers/load-parser.js";
import { declaredOn } from "../../outline/subject.js";
import type { Subject } from "../../rule/annotations/statement.js";
import { nearestName } from "../../tool-aliases/nearest-name.js";
import { isUnreadable, peekSmall } from "../annotations/skipped-files.js";
import { bareName } from "../annotations/trace/find-names.js";

/** A declaration of the work tree. */
export interface NamedDeclaration {
  readonly name: string;
  /** From the root. */
  readonly path: string;
  /** Counted from 1. */
  readonly line: number;
  /** As the line reader sees it, since that reads the old files. */
  readonly subject: Subject;
  readonly file: Outline;
  /** Set where the line reader sees none. `isIn` asks the parser about another version of the file. */
  readonly parsed: { readonly name: string; isIn(text: string): boolean | undefined } | undefined;
}

/** The line reader takes a call that stands alone for a declaration, and an assignment too. */
const CALL_OR_FIELD = /^\s*(?:[\w$]+(?:\.|->|::))*[\w$]+[?!]?\s*(?:\(.*[^{:\s]|[-+|]?=.*)\s*$/;
const CONSTANT = /^\s*\p{Lu}\w*\s*=/u;

function partsOf(name: string): string[] {
  return name
    .replace(/\(.*/s, "")
    .split(/\.|::|#|\/|->/)
    .filter(Boolean);
}

function* textsOf(folders: Folders, paths: Iterable<string>, words: readonly string[]): Generator<Outline> {
  for (const path of paths) {
    const absolute = join(folders.root, path);
    const saved = PROSE.test(path) ? undefined : peekSmall(absolute, absolute);
    const bytes = saved && asUtf8(saved);
    if (bytes !== undefined && words.every((word) => bytes.includes(word)) && !isUnreadable(path, bytes))
      yield new Outline(path, bytes.toString());
  }
}

/** The declarations that a name such as `read` or `Zip.read` can mean. `paths` are from the root. */
export async function findDeclarations(
  folders: Folders,
  paths: Iterable<string>,
  wanted: string,
): Promise<NamedDeclaration[]> {
  const parts = partsOf(wanted);
  const [name, scope] = parts.toReversed();
  const found: NamedDeclaration[] = [];
  if (name === undefined) return found;
  for (const file of textsOf(folders, paths, [bareName(name)])) {
    const { path, text } = file;
    if (scope !== undefined && !text.includes(scope) && !path.includes(scope)) continue;
    const parse = await loadParser(pathFrom(folders.cwd, join(folders.root, path)));
    const candidates = parse?.(text)?.filter((one) => one.name === name) ?? declaredByLine(file, name);
    for (const { line, qualifiedName, signature } of candidates) {
      // A module's name is its file's or its folder's.
      const outer = new Set([...partsOf(qualifiedName).slice(0, -1), ...partsOf(path)]);
      if (!parts.slice(0, -1).every((part) => outer.has(part))) continue;
      const parameters = signature === undefined ? "" : `(${signature.replaceAll(",", ", ")})`;
      const subject = declaredOn(file, line - 1);
      const isChosen =
        !wanted.includes("(") ||
        parameters === "" ||
        wanted.replace(/\s/g, "").endsWith(parameters.replace(/\s/g, ""));
      // Overloads and clauses that history cannot tell apart are one match.
      const isKnown = found.some((other) => other.path === path && other.name === qualifiedName + parameters);
      if (!isChosen || isKnown) continue;
      const isIn = (old: string): boolean | undefined =>
        parse?.(old)?.some((one) => one.qualifiedName === qualifiedName && one.signature === signature);
      const isUnseen = subject.kind === "place" || bareName(subject.name) !== bareName(name);
      const parsed = isUnseen ? { name, isIn } : undefined;
      found.push({ name: qualifiedName + parameters, path, line, subject, file, parsed });
    }
  }
  return found;
}

function declaredByLine(
  outline: Outline,
  name: string,
): { line: number; qualifiedName: string; signature: string | undefined }[] {
  return Array.from({ length: outline.lineCount }, (_, line) => line).flatMap((line) => {
    const text = outline.line(line);
    const isCode =
      text.includes(name) && !outline.isComment(line) && (!CALL_OR_FIELD.test(text) || CONSTANT.test(text));
    const declared = isCode ? declarationAt(outline, line) : undefined;
    if (declared?.name !== name) return [];
    return {
      line: line + 1,
      qualifiedName: [declared.scope || [], name].flat().join("."),
      signature: declared.signature,
    };
  });
}

/** The declaration whose name is nearest to one that nothing has. */
export async function nearestDeclaration(
  folders: Folders,
  paths: readonly string[],
  wanted: string,
): Promise<string | undefined> {
  const name = partsOf(wanted).at(-1) ?? "";
  const words = new Set<string>();
  for (const { text } of textsOf(folders, paths, []))
    for (const word of text.match(/[\p{L}_$][\w$]*/gu) ?? [])
      if (Math.abs(word.length - name.length) <= 3) words.add(word);
  // The nearest words may only be used, and not declared.
  for (let tries = 0; tries < 3; tries++) {
    const word = nearestName(name, [...words]);
    if (word === undefined) break;
    const names = (await findDeclarations(folders, paths, word)).map((one) => one.name.replace(/\(.*/, ""));
    if (names.length > 0) return nearestName(wanted, names) ?? names[0];
    words.delete(word);
  }
  return undefined;
}
