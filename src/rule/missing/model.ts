import type { Span } from "../../io/syntax/source.js";
import type { Edit } from "../../io/write/edit.js";
import type { Numbers } from "../annotations/numbers.js";
import type { Value } from "../annotations/statement.js";
import type { Presence } from "../presence.js";
import type { ProblemBase } from "../problem.js";
import type { Release } from "../timeline.js";

/** How a declaration could be used before it came in its present form. */
export type FormerForm = "moved" | "re-signed" | "private" | "inherited" | "implicit" | "undocumented";

/** What the releases show of a declaration. */
export interface DeclarationPast {
  readonly presence: Presence;
  /** Its enclosing type's. Absent at the top level. */
  readonly owner: Presence | undefined;
  readonly formerly?: FormerForm | undefined;
  /** A file that cannot be read or parsed may have had it earlier. */
  readonly mayBeOlder?: boolean | undefined;
}

export interface Spelling {
  readonly numbers: Numbers;
  readonly text: string;
}

/** A public, documented declaration with no annotation. */
export interface Unannotated extends DeclarationPast {
  /** With its enclosing types, and its parameters where they tell overloads apart. */
  readonly name: string;
  /** Its name's place. */
  readonly at: Span;
  /** The values of the annotations on its enclosing types and its file. */
  readonly outerValues: readonly Value[];
  /** What its file's placeholder is written as. */
  readonly token: string | undefined;
  /** The versions in the project's annotations, those of its own file first. */
  readonly spellings: readonly Spelling[];
  readonly takesNoPatch: boolean;
  /** Returns undefined where its file or its comment cannot be written safely. */
  annotate(this: void, value: string): Edit | undefined;
}

/** Files that may declare API, and that were not looked at. */
export interface PassedOver {
  /** Absent for files that do not parse. */
  readonly language: string | undefined;
  readonly files: readonly string[];
}

export interface MissingAnnotations {
  readonly all: readonly Unannotated[];
  /** What these releases already had is left out. */
  readonly baselines: readonly Release[];
  /** The number of files that were looked at. */
  readonly checked: number;
  readonly passedOver: readonly PassedOver[];
}

export interface MissingFinding extends ProblemBase {
  readonly kind: "declaration-unannotated";
  readonly declaration: Unannotated;
  readonly lacking: string;
  /** The first release that has it, where there is one. */
  readonly first: string | undefined;
  /** Writes `expected`. */
  readonly edit: Edit | undefined;
}

export type MissingProblem =
  | MissingFinding
  | (ProblemBase & PassedOver & { readonly kind: "language-passed-over" | "file-unparsed" });
