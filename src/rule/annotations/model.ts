import type { Span } from "../../io/syntax/source.js";
import type { ProblemBase } from "../problem.js";
import type { ReleaseLine } from "./release-line.js";
import type { Statement, Subject } from "./statement.js";

/** The change that brought a subject. Its lines are counted without tests, vendored code and changelogs. */
export interface Origin {
  /** Absent where it is not committed. */
  readonly commit: string | undefined;
  readonly added: number;
  readonly removed: number;
  /** Those of them that were in the subject's own file. */
  readonly removedBeside: number;
  /** It was written before the release that the annotation names. */
  readonly predatesNamed: boolean;
}

/** Why a number that git contradicts may still be meant. */
export type Doubt =
  | { readonly reason: "reworked"; readonly origin: Origin }
  | { readonly reason: "misplaced tag" | "untagged" | "announced"; readonly version: string }
  | { readonly reason: "unconfirmed"; readonly unexplained: number; readonly total: number }
  | { readonly reason: "batch"; readonly size: number }
  | { readonly reason: "inherited" | "merged" | "preview" | "deadline" | "remote" | "unknown" };

/** Why git shows an annotation neither right nor wrong. */
export type Gap = "no version" | "foreign" | "no tag" | "renamed" | "first tag" | "undated";

/** What the releases show of one annotation. What was not looked for is absent. */
export interface Trace {
  /** The first release that has the annotation. Absent when it is the coming one. */
  readonly first?: string | undefined;
  /** The release that it names is the first to have it, or the first to have its subject. */
  readonly isConfirmed?: boolean;
  /** The last release below its value has it, word for word. */
  readonly standsBelow?: boolean;
  /** It is in a document, and the code of that release lacks the name that it documents. */
  readonly isOnlyDocumented?: boolean;
  /** Its subject is, or may be, in the release before `first`. */
  readonly subjectIsOlder?: boolean;
  /** What it announces, where that is in neither the release that it names nor the one before `first`. */
  readonly arrival?: Subject | undefined;
  /** How that came. */
  readonly origin?: Origin | undefined;
  /** Its type has a base type, and other files use its name in the release that it names. */
  readonly mayBeInherited?: boolean;
  /** Its file gave the same version before `first`, in words or markup that is no annotation. */
  readonly wasPlainText?: boolean;
  /** The release that would contradict it, where that tag seems to be on the wrong commit. */
  readonly misplacedTag?: string | undefined;
  /** An annotation with the same value went away as this one came. */
  readonly mayBeRenamed?: boolean;
}

export interface Annotation extends Statement {
  /** The value. */
  readonly at: Span;
  /** Its numbers seem to be another product's. */
  readonly isForeign: boolean;
  /** False in a file that is not UTF-8, which could not be written back. */
  readonly isWritable: boolean;
  /** For a token: whether the cut would stamp it. Absent where no placeholder is configured. */
  readonly isStamped: boolean | undefined;
  /** A version in the same file, which shows how to spell one. */
  readonly sample: string | undefined;
  readonly trace?: Trace | undefined;
}

export interface Annotations {
  readonly all: readonly Annotation[];
  /** Those that were not asked about, where a verdict depends on them. */
  readonly context?: readonly Annotation[] | undefined;
  /** Absent where git can prove nothing. */
  readonly line: ReleaseLine | undefined;
  /** The config does not ask for annotations, so these are only the tokens that its placeholders would miss. */
  readonly onlyStrayTokens: boolean;
  /** The work tree is the coming release as it will be tagged. */
  readonly isFinal: boolean;
}

export type AnnotationProblem = ProblemBase & {
  readonly annotation: Annotation;
  /** The first release that has it, where there is one. */
  readonly first: string | undefined;
  /** With one, it is a notice. */
  readonly doubt?: Doubt;
} & (
    | {
        readonly kind: "annotation-not-in-release";
        readonly arrival: Subject;
        readonly lacking: string;
      }
    | { readonly kind: "annotation-shipped-earlier" }
    | { readonly kind: "annotation-never-released"; readonly lower: string; readonly upper: string }
    | { readonly kind: "annotation-patch-of-unreleased"; readonly minor: string }
    | { readonly kind: "annotation-far-ahead"; readonly newest: string }
    | { readonly kind: "annotation-open-series"; readonly newest: string }
    | { readonly kind: "annotation-overtaken"; readonly newest: string }
    | { readonly kind: "annotation-unjudged"; readonly gap: Gap }
    | { readonly kind: "annotation-unstamped" }
    | { readonly kind: "annotation-token-unstamped" }
    | { readonly kind: "annotation-token-shipped" }
    | { readonly kind: "annotation-unknown-token" }
  );

export interface AnnotationVerdict {
  readonly annotation: Annotation;
  readonly status: "proven" | "wrong" | "pending" | "unjudged";
  readonly problem?: AnnotationProblem | undefined;
}
