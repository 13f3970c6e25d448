export type Role = "added" | "changed" | "deprecated" | "removed";

export interface VersionValue {
  readonly kind: "version";
  /** The same for every spelling of one version. */
  readonly key: string;
  readonly numbers: readonly number[];
  /** As written, without a `v`. */
  readonly text: string;
  readonly hasSuffix: boolean;
}

/** A token stands for a version to be filled in. Prose is anything else that is no version, such as a date or Rust's `TBD`. */
export type Value = VersionValue | { readonly kind: "token" | "prose"; readonly key: string };

/** What an annotation is about. */
export interface Subject {
  /**
   * Says how to look for it in a release. A declaration is looked for in its scope, a key in its file, and a term or
   * a file's name anywhere. A place, such as a section or a statement, cannot be looked for.
   */
  readonly kind: "declaration" | "key" | "term" | "file" | "place";
  readonly name: string;
  readonly scope: string;
  readonly signature?: string | undefined;
  readonly isOverride?: boolean;
  /** The other types that its scope's declaration names, from which it may have been inherited. */
  readonly bases?: readonly string[];
  /** Its declaration says `public`, `export` or the like. */
  readonly isExported?: boolean;
}

/** What an annotation says. */
export interface Statement {
  readonly role: Role;
  readonly value: Value;
  /** The words after the value. With some, it may be about a part of its subject. */
  readonly remark: string;
  readonly subject: Subject;
  /** It is in a document, which may be published apart from the code. */
  readonly isInProse: boolean;
  readonly isYaml: boolean;
  /** Its style lets it name a release that is yet to come. */
  readonly mayLookAhead: boolean;
  /** Its number may be the release that will remove its subject, so it is never rewritten. */
  readonly mayBeDeadline: boolean;
  /** Its style accepts no patch release. */
  readonly takesNoPatch: boolean;
  /** Its value is part of a macro's name. Another name may not be defined, so it is never rewritten. */
  readonly isInName: boolean;
  /** For a near miss of a style, which its tools do not read: the correct form of the tag, such as `@since`. */
  readonly misspelt: string | undefined;
}
