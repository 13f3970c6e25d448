import { posix } from "node:path";
import { escapeRegExp } from "../../../io/config/placeholder-rule.js";
import type { ParsedDeclaration } from "../../../outline/parsers/parsed-declaration.js";
import { groupBy } from "../../../collections/group-by.js";
import { isFragment } from "./candidates.js";
import type { CodeFile, CodeFiles, DeclarationInFile } from "./code-files.js";
import { identityOf, isTypeLike } from "./identity.js";

const TYPE_HEADING = /\b(?:class|interface|trait|type|defmodule|defprotocol)[ \t]+(?:\w+\.)*(\w+)/g;
/** Lists the Go files that declare an interface, under a key that no type can have. */
const GO_INTERFACE = "interface {";

const isGo = ({ path }: CodeFile): boolean => path.endsWith(".go");

/** The name that a type has where it is declared. */
function importedAs({ source }: CodeFile, local: string): string {
  return new RegExp(`\\b(\\w+) as ${escapeRegExp(local)}\\b`).exec(source.text)?.[1] ?? local;
}

/** Finds what the other files of the work tree say of a declaration. Only the files that could say something are parsed. */
export class Relatives {
  readonly #files: CodeFiles;
  readonly #headings = new Map<string, ReadonlyMap<string, readonly string[]>>();
  readonly #groups = new Map<string, ReadonlyMap<string, readonly DeclarationInFile[]>>();

  constructor(files: CodeFiles) {
    this.#files = files;
  }

  /** Its enclosing type. In Go that is a method's receiver or a constant's type, in any file of the package. */
  async ownerOf({ file, declaration }: DeclarationInFile): Promise<DeclarationInFile | undefined> {
    const { parent, scope, valueType } = declaration;
    if (parent !== undefined) return { file, declaration: parent };
    const name = isGo(file) ? scope || valueType : undefined;
    return name ? (await this.#inPackage(file, name)).find((one) => isTypeLike(one.declaration)) : undefined;
  }

  /** Whether a base, an interface or a fragment declares it too, or in Go, a file for another platform. */
  async isShared(member: DeclarationInFile, owner: DeclarationInFile | undefined): Promise<boolean> {
    const { file, declaration } = member;
    if (declaration.kind === "option") return this.#isInFragment(member);
    if (isGo(file)) {
      const twins = await this.#inPackage(file, declaration.name);
      if (twins.some((one) => one.file !== file && identityOf(one.declaration) === identityOf(declaration)))
        return true;
      if (declaration.kind === "method" && owner?.declaration.kind !== "interface") {
        const namesakes = await this.#declaredWith(file, GO_INTERFACE, declaration.name);
        if (namesakes.some((one) => one.declaration.parent?.kind === "interface")) return true;
      }
    }
    return owner !== undefined && this.#inherits(owner, declaration, new Set([owner.declaration]));
  }

  async #inherits(
    { file, declaration: type }: DeclarationInFile,
    member: ParsedDeclaration,
    seen: Set<ParsedDeclaration>,
  ): Promise<boolean> {
    for (const name of type.bases.map((base) => importedAs(file, base))) {
      const namesakes = await this.#declaredWith(file, name, member.name);
      const isSame = ({ declaration: other }: DeclarationInFile): boolean =>
        other !== member &&
        (other.parent?.name ?? other.scope) === name &&
        other.signature?.split(",").length === member.signature?.split(",").length;
      if (namesakes.some(isSame)) return true;
      for (const base of await this.#declaredWith(file, name, name)) {
        if (seen.has(base.declaration)) continue;
        if (await this.#inherits(base, member, seen.add(base.declaration))) return true;
      }
    }
    return false;
  }

  async #isInFragment({ file, declaration }: DeclarationInFile): Promise<boolean> {
    const namesakes = await this.#among("fragments", declaration.name, () =>
      this.#files.paths.filter(isFragment),
    );
    return namesakes.some(
      (one) =>
        one.file !== file &&
        one.declaration.scope === declaration.scope &&
        file.source.text.includes(`.${posix.parse(one.file.path).name}`),
    );
  }

  #inPackage({ path }: CodeFile, name: string): Promise<readonly DeclarationInFile[]> {
    const folder = posix.dirname(path);
    return this.#among(`${folder}/`, name, () =>
      this.#files.paths.filter((other) => other.endsWith(".go") && posix.dirname(other) === folder),
    );
  }

  /** The declarations of a name in the files of one language that declare a type. */
  #declaredWith({ path }: CodeFile, type: string, name: string): Promise<readonly DeclarationInFile[]> {
    const extension = posix.extname(path);
    return this.#among(`${type}\0${extension}`, name, () => this.#headingsIn(extension).get(type) ?? []);
  }

  #headingsIn(extension: string): ReadonlyMap<string, readonly string[]> {
    const typesIn = (path: string): (readonly [string, string])[] => {
      const text = this.#files.bytes(path)?.toString() ?? "";
      const names = Array.from(text.matchAll(TYPE_HEADING), ([, name = ""]) => structuredClone(name));
      return [...new Set([...names, ...(text.includes(GO_INTERFACE) ? [GO_INTERFACE] : [])])].map((name) => [
        name,
        path,
      ]);
    };
    const headings =
      this.#headings.get(extension) ??
      groupBy(this.#files.paths.filter((path) => path.endsWith(extension)).flatMap(typesIn));
    this.#headings.set(extension, headings);
    return headings;
  }

  async #among(
    key: string,
    name: string,
    paths: () => readonly string[],
  ): Promise<readonly DeclarationInFile[]> {
    const byName =
      this.#groups.get(key) ??
      groupBy((await this.#files.declarationsIn(paths())).map((one) => [one.declaration.name, one]));
    this.#groups.set(key, byName);
    return byName.get(name) ?? [];
  }
}
