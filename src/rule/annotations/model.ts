import type { Span } from "../../io/syntax/source.js";
import type { Presence } from "../presence.js";
import type { ProblemBase } from "../problem.js";
import type { Release } from "../timeline.js";
import type { Statement, Subject, Value } from "./statement.js";

/** What the releases show of one annotation. */
export interface Trace {
  /** The annotation with its value, however its remark was worded. */
  readonly annotation: Presence;
  /** The annotation word for word, on a subject that was as public as it is today. */
  readonly unchanged: Presence;
  /** Absent where its subject is nothing that can be looked for. */
  readonly subject: Presence | undefined;
  /** What it says was added: its subject, or a name that its remark quotes. Absent where it says that of nothing. */
  readonly announced: { readonly subject: Subject; readonly presence: Presence } | undefined;
  /** The value that it had in a release. Returns undefined where it was not there, or cannot be told from another. */
  valueIn(this: void, release: Release): Value | undefined;
  readonly clues: Clues;
}

/** Signs that a subject is older than its declaration. They are looked for only where it would be a finding. */
export interface Clues {
  /** The name on which the same value went away as it came. */
  readonly formerName?: string | undefined;
  /** An annotation with the same value went away somewhere, in the release that brought this one. */
  readonly mayBeRenamed?: boolean;
  /** A member of the same scope, which the named release has, and which went as the subject came. */
  readonly replaced?: string | undefined;
  /** A file of the named release that uses the subject's name. */
  readonly mentionedIn?: string | undefined;
  /** Another file of the named release that declares the same. */
  readonly declaredIn?: string | undefined;
  /** A file in which something of the same name already had the same value. */
  readonly copiedFrom?: string | undefined;
  /** A file or submodule that could not be read, and that changed as the subject came. */
  readonly hiddenBy?: string | undefined;
  /** A submodule changed as the subject came, so it could have come from there. */
  readonly submoduleChanged?: boolean;
  /** Its file is in no release. */
  readonly isInNewFile?: boolean;
  /** The commit that brought the subject. */
  readonly commit?: Introduction | undefined;
}

/** The commit that brought a subject. Its lines are counted without tests, vendored code and changelogs. */
export interface Introduction {
  /** Absent where only a merge brought it. */
  readonly id: string | undefined;
  readonly added: number;
  readonly removed: number;
  /** Those of them that were in the subject's own file. */
  readonly removedBeside: number;
  /** It was written before the release that the annotation names. */
  readonly predatesNamed: boolean;
}

export interface Annotation extends Statement {
  /** The value, or all of a configured token. */
  readonly at: Span;
  /** For a token that the config names: how to write a version in its place. */
  readonly placeholder?: { readonly format: string | undefined } | undefined;
  /** It is in a folder that declares a version of its own. */
  readonly isForeign: boolean;
  /** False in a file that is not UTF-8, which could not be written back. */
  readonly isWritable: boolean;
  /** A version in the same file, or else in the project, which shows how to spell one. */
  readonly sample: string | undefined;
  /** Absent where git cannot show the releases. */
  readonly trace?: Trace | undefined;
}

/** A version that an earlier cut wrote, and that this one makes false. */
export interface StaleStamp {
  readonly at: Span;
  readonly format: string | undefined;
  /** History leads it back to a token. Otherwise a person may have typed it. */
  readonly isCertain: boolean;
}

export interface AnnotationSettings {
  /** False where only the placeholders are checked, along with the tokens that they would miss. */
  readonly checksNumbers: boolean;
  readonly hasPlaceholders: boolean;
  /** What this release already had is left out. */
  readonly baseline?: Release | undefined;
}

export interface Annotations extends AnnotationSettings {
  readonly all: readonly Annotation[];
  /** Those that were not asked about, and that show whether a number is a convention. */
  readonly others?: readonly Annotation[];
  readonly staleStamps?: readonly StaleStamp[];
  /** For a cut: the numbers in skipped files that name no release yet. */
  readonly inSkippedFiles?: readonly Annotation[];
  /** After a cut: those of them that it would have moved, each with the version that it would have got. */
  readonly leftGuesses?: readonly { readonly at: Span; readonly version: string }[];
  readonly skipped: Skipped;
}

/** What was passed over. */
export interface Skipped {
  readonly ignored: number;
  /** Tests, vendored code and changelogs. */
  readonly setAside: number;
  /** Binary, huge and minified files. */
  readonly unreadable: number;
  /** Files that a sparse checkout hides. */
  readonly hidden: number;
}

/** Why git shows an annotation neither right nor wrong. */
export type Reason =
  | {
      readonly why:
        | "no version"
        | "foreign"
        | "no history"
        | "no tag"
        | "before the tags"
        | "written later"
        | "lone number"
        | "convention";
    }
  | {
      readonly why: "older subject" | "later subject" | "untagged" | "other line";
      readonly version: string;
    }
  | {
      readonly why: "unreadable";
      readonly version: string;
      readonly path: string | undefined;
    };

export type AnnotationProblem = ProblemBase & {
  readonly annotation: Annotation;
  /** The first release that has it, where there is one. */
  readonly first: string | undefined;
  /** With one, it is a notice. */
  readonly exception?: { readonly id: string; readonly count?: number } | undefined;
} & (
    | {
        readonly kind: "annotation-not-in-release";
        readonly announced: Subject;
        readonly lacking: string;
      }
    | { readonly kind: "annotation-shipped-earlier" }
    | {
        readonly kind: "annotation-moved";
        readonly from: string;
        readonly moves: number;
      }
    | {
        readonly kind: "annotation-never-released";
        readonly lower: string;
        readonly upper: string;
      }
    | {
        readonly kind: "annotation-not-next";
        readonly newest: string | undefined;
      }
    | { readonly kind: "annotation-malformed"; readonly correct: string }
    | { readonly kind: "annotation-gap"; readonly gap: readonly string[] }
    | { readonly kind: "annotation-overtaken"; readonly newest: string }
    | { readonly kind: "annotation-unjudged"; readonly reason: Reason }
    | { readonly kind: "annotation-unstamped" }
    | { readonly kind: "token-unstamped" }
    | { readonly kind: "token-shipped"; readonly older: string | undefined }
    | { readonly kind: "token-undated"; readonly choices: readonly string[] }
    | { readonly kind: "token-on-older-code"; readonly older: string }
    | { readonly kind: "token-unknown" }
  ) & {
    /** It is one of several wrong numbers in a new file, which may be another product's. */
    readonly mayBeCopied?: boolean;
  };

export type StampProblem = ProblemBase &
  (
    | { readonly kind: "stamp-undated" | "guess-left"; readonly text: string }
    | { readonly kind: "files-hidden"; readonly count: number }
  );

export interface AnnotationVerdict {
  readonly annotation: Annotation;
  readonly status: "proven" | "wrong" | "pending" | "unjudged";
  /** A notice, unless the status is `wrong`. */
  readonly problem?: AnnotationProblem | undefined;
  /** For one that is unjudged and has no notice. */
  readonly reason?: Reason | undefined;
}
