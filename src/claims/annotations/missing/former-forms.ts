import { posix } from "node:path";
import { escapeRegExp } from "../../../io/config/placeholder-rule.js";
import type { ParsedDeclaration } from "../../../outline/parsers/parsed-declaration.js";
import type { FormerForm } from "../../../rule/missing/model.js";
import { foldWord } from "../trace/find-names.js";
import type { DeclarationInFile } from "./code-files.js";
import { identityOf, isTypeLike } from "./identity.js";

type OldDeclaration = Pick<
  ParsedDeclaration,
  "kind" | "name" | "qualifiedName" | "scope" | "signature" | "arity" | "isPublic" | "bases"
>;

/** Comments, strings and other objects' members are matched only to pass over them. */
const USE =
  /\/\*[^]*?(?:\*\/|(?![^]))|"""[^]*?(?:"""|(?![^]))|(?:\/\/|#).*|"[^"\n]*"|\b(?:self|this)(?:\.|->)(\w+)|(?:\.|->)\w+|(\*(?<=import \*)(?! as)|[\w$]+)/gm;

const ALIASES = /\baliases:(?:\s*\[[^\]]*\]|(?:\s+- \S+)+)/;

/** One version of a file. */
export interface Digest {
  readonly byIdentity: ReadonlyMap<string, OldDeclaration>;
  /** The words of its code that stand alone, and with a dot before them, those that follow `self` or `this`. */
  readonly uses: ReadonlySet<string>;
  /** Only an Ansible plugin's, whose code may take an option that it does not document. */
  readonly text: string;
}

export function digestOf(declarations: readonly ParsedDeclaration[], text: string): Digest {
  const byIdentity = new Map<string, OldDeclaration>();
  for (const declaration of declarations) {
    const { kind, name, qualifiedName, scope, signature, arity, isPublic, bases } = declaration;
    const identity = identityOf(declaration);
    if (!byIdentity.get(identity)?.isPublic)
      byIdentity.set(identity, { kind, name, qualifiedName, scope, signature, arity, isPublic, bases });
  }
  const uses = new Set(
    Array.from(text.matchAll(USE), ([, own, alone]) => (own === undefined ? (alone ?? "") : `.${own}`)),
  );
  return { byIdentity, uses, text: declarations.some(({ kind }) => kind === "plugin") ? text : "" };
}

/** What a declaration was in its own file. It is in `after`, and not in `before`. */
export function formIn(
  { file, declaration }: DeclarationInFile,
  before: Digest,
  after: Digest | undefined,
): FormerForm | undefined {
  const { kind, name, qualifiedName, signature, arity = Infinity, parent } = declaration;
  if (before.byIdentity.has(identityOf(declaration))) return "private";
  const aliases: readonly string[] =
    ALIASES.exec(
      kind === "option" ? file.source.text.slice(declaration.start, declaration.end) : "",
    )?.[0].match(/\w+/g) ?? [];
  const folded = foldWord(qualifiedName);
  let hadConstructor = false;
  let hadNamesake = false;
  for (const [identity, old] of before.byIdentity) {
    hadConstructor ||= old.kind === "constructor" && old.scope === declaration.scope;
    hadNamesake ||= old.name === name;
    if (old.kind === "option" && !after?.byIdentity.has(identity) && aliases.includes(old.name))
      return "moved";
    if (foldWord(old.qualifiedName) !== folded) continue;
    // In Elixir, a function with default arguments has the lower arities too.
    if (old.qualifiedName === qualifiedName && (old.arity ?? 0) > arity) return "implicit";
    if (after?.byIdentity.has(identity)) continue;
    const isNamesake = old.qualifiedName === qualifiedName;
    if (old.isPublic && isNamesake) return "re-signed";
    if (!old.isPublic && (isNamesake || old.kind === kind) && old.signature === signature) return "private";
  }
  if (kind === "constructor" && !signature && !hadConstructor) return "implicit";
  if (kind === "option")
    return new RegExp(`["']${escapeRegExp(name)}["']|\\b${escapeRegExp(name)} ?= ?dict\\(`).test(before.text)
      ? "undocumented"
      : undefined;
  // It may have been imported, inherited, or made by a macro.
  const isReachedAlone = declaration.scope === "" || isTypeLike(declaration);
  const uses = isReachedAlone ? [name, "*"] : [`.${name.replace("$", "")}`];
  if (!hadNamesake && uses.some((use) => before.uses.has(use))) return "implicit";
  const basesIn = (file: Digest | undefined): readonly string[] =>
    (parent && file?.byIdentity.get(identityOf(parent))?.bases) ?? [];
  return basesIn(before).some((base) => !basesIn(after).includes(base)) ? "inherited" : undefined;
}

/** A move of the sources' root, as from `java/` to `main/java/`, changes no name that users write. */
export function isSameModule(left: string, right: string): boolean {
  const [ours, theirs] = [left, right].map((path) => posix.basename(posix.dirname(path)));
  return ours === theirs || [ours, theirs].every((folder) => /^(?:\.|src|source|lib)$/.test(folder ?? ""));
}
