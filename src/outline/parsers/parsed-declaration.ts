import { lineAt, type Range, type Source } from "../../io/syntax/source.js";
import type { Declaration } from "../declaration.js";

export type Kind =
  | "module"
  | "type"
  | "interface"
  | "function"
  | "method"
  | "constructor"
  | "field"
  | "constant"
  | "variable"
  | "export"
  | "plugin"
  | "option";

/** A declaration's own documentation, with its delimiters. */
export interface Doc extends Range {
  readonly syntax: "tags" | "go" | "docstring" | "sphinx-comment" | "elixir" | "ansible";
}

/** Its range has its modifiers, attributes and body, and no comment above it. */
export interface ParsedDeclaration extends Declaration, Range {
  readonly kind: Kind;
  /** With the names of all that is around it, as in `Zip.Reader.read`. */
  readonly qualifiedName: string;
  /** What it is a member of, if this file declares that. */
  readonly parent: ParsedDeclaration | undefined;
  readonly nameStart: number;
  /** The line of its name, counted from 1. */
  readonly line: number;
  readonly doc: Doc | undefined;
  /** Where an annotation about it may stand: its doc, other comments above it, and those of a group that it is in. */
  readonly notes: readonly Range[];
  /** Its language and the usual conventions make it API, and the same for all that is around it. */
  readonly isPublic: boolean;
  /** It says `public`, `protected` or `export`. */
  readonly isExported: boolean;
  /** It is deprecated, or what is around it is. */
  readonly isDeprecated: boolean;
  /** It is marked as an override. One that is not marked may still be inherited from its parent's bases. */
  readonly isOverride: boolean;
  /** A Go method that satisfies an interface, as far as this file shows. */
  readonly isInterfaceMethod: boolean;
  /** A constructor that takes nothing and is the only one, as the one that the compiler supplies. */
  readonly isDefaultConstructor: boolean;
  /** The types that it extends, implements, embeds or uses, by their last names. */
  readonly bases: readonly string[];
  /** A Go constant's named type. */
  readonly valueType: string | undefined;
  /** The number of parameters in Elixir, where that tells namesakes apart. */
  readonly arity: number | undefined;
}

type Always = "kind" | "name" | "nameStart" | "start" | "end";
type Derived = "parent" | "line" | "isPublic" | "qualifiedName";

/** What a language's reader says of a declaration on its own. */
export interface FoundDeclaration
  extends Pick<ParsedDeclaration, Always>, Partial<Omit<ParsedDeclaration, Always | Derived>> {
  readonly parent?: FoundDeclaration | undefined;
  readonly isVisible: boolean;
  /** How it is written after its parent's qualified name, where that is not its name. */
  readonly longName?: string;
  /** It is public or not whatever its parent is. */
  readonly standsAlone?: boolean;
}

/** Returns undefined for a file that does not parse. */
export type DeclarationReader = (source: Source) => readonly FoundDeclaration[] | undefined;

const INTERNAL_PATH = /(?:^|\/)_?internals?(?:\/|\.[cm]?[jt]sx?$)/i;

/** Adds what follows from a declaration's place, and sorts by it. */
export function complete(source: Source, all: readonly FoundDeclaration[]): ParsedDeclaration[] {
  const isInternal = INTERNAL_PATH.test(source.file);
  const completed = new Map<FoundDeclaration, ParsedDeclaration>();
  const one = (found: FoundDeclaration): ParsedDeclaration => {
    const known = completed.get(found);
    if (known !== undefined) return known;
    const parent = found.parent && one(found.parent);
    const { kind, name, nameStart, start, end, doc, signature, valueType, arity } = found;
    const scope = found.scope ?? parent?.name ?? "";
    const outer = parent?.qualifiedName ?? scope;
    const declaration: ParsedDeclaration = {
      kind,
      name,
      scope,
      signature,
      qualifiedName: (outer && `${outer}.`) + (found.longName ?? name),
      parent,
      nameStart,
      line: lineAt(source, nameStart),
      start,
      end,
      doc,
      notes: found.notes ?? [],
      isPublic: found.isVisible && !isInternal && (found.standsAlone === true || parent?.isPublic !== false),
      isExported: found.isExported ?? false,
      isDeprecated: found.isDeprecated === true || parent?.isDeprecated === true,
      isOverride: found.isOverride ?? false,
      isInterfaceMethod: found.isInterfaceMethod ?? false,
      isDefaultConstructor: found.isDefaultConstructor ?? false,
      bases: found.bases ?? [],
      valueType,
      arity,
    };
    completed.set(found, declaration);
    return declaration;
  };
  return all.map(one).sort((left, right) => left.nameStart - right.nameStart);
}
