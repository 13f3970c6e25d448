import type { Span } from "../../io/syntax/source.js";
import type { Numbers } from "../annotations/numbers.js";
import type { Presence } from "../presence.js";
import type { ProblemBase } from "../problem.js";

/** The release in which a promise says that something will go. */
export interface DueDate {
  readonly numbers: Numbers;
  /** It is written as `3.x`, so any release of that series keeps it. */
  readonly isSeries: boolean;
  /** The project's own name is beside the number. */
  readonly isNamed: boolean;
  /** It is the value of a key such as `removed_in`, which could also record a removal that has happened. */
  readonly isTenseless: boolean;
}

/** A promise of a removal, in the work tree's source. */
export interface Deadline extends DueDate {
  /** The version, as it is written. */
  readonly at: Span;
  /** Known only for the releases that decide it. */
  readonly presence: Presence;
}

export interface Deadlines {
  readonly all: readonly Deadline[];
  /** How many source files were read. */
  readonly files: number;
  /** Nobody asked for them, so the overdue ones are only counted. */
  readonly isCountOnly: boolean;
  /** The version being cut. Only the promises that fall due with it stop it. */
  readonly cutting?: string | undefined;
}

export type DeadlineVerdict = { readonly deadline: Deadline } & (
  | { readonly status: "not due" }
  | { readonly status: "overdue"; readonly release: string }
  | { readonly status: "unjudged"; readonly release: string; readonly why: Doubt }
);

type Doubt = "no-such-line" | "written-later" | "unreadable";

export type DeadlineProblem = ProblemBase &
  (
    | { readonly kind: "promise-overdue"; readonly promised: string; readonly release: string }
    | { readonly kind: "promises-counted"; readonly count: number }
    | {
        readonly kind: "promise-unjudged";
        readonly promised: string;
        readonly release: string;
        readonly why: Doubt;
      }
  );
