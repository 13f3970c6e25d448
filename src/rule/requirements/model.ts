import type { Mismatch } from "../../gate/admission.js";
import type { Requirement } from "../../gate/requirement.js";
import type { Source } from "../../io/syntax/source.js";
import type { ValueSpan } from "../../io/syntax/value-span.js";
import type { ProblemBase } from "../problem.js";

/** A place where a bundle uses a feature. */
export interface Use {
  readonly floor: string;
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

/** A manifest's requirement, as it is written. */
export interface Declared {
  readonly text: string;
  readonly at: ValueSpan;
  /** Absent when the text is not a range. */
  readonly requirement: Requirement | undefined;
}

export interface Manifest {
  readonly source: Source;
  readonly key: string;
  /** Absent when the manifest asks nothing of the engine. */
  readonly declared: Declared | undefined;
  /** The first use of each floor in the bundle's sources. */
  readonly uses: readonly Use[];
  /** Manifests in folders below this one that the config does not name. */
  readonly uncheckedBundles: readonly string[];
  readonly unreadable: readonly { readonly file: string; readonly line: number; readonly reason: string }[];
}

export type RequirementProblem = ProblemBase &
  (
    | { readonly kind: "unreadable-source"; readonly reason: string }
    | { readonly kind: "invalid-requirement"; readonly key: string }
    | { readonly kind: "floor-missing"; readonly key: string; readonly use: Use }
    | {
        readonly kind: "floor-too-low";
        readonly key: string;
        readonly use: Use;
        /** The lowest version in the range that lacks the feature. */
        readonly lacking: string;
        readonly backports: readonly string[];
        readonly canMove: boolean;
      }
    | {
        readonly kind: "not-admitted";
        readonly key: string;
        readonly written: string;
        readonly build: string;
        readonly mismatch: Mismatch;
        readonly asksForNext: boolean;
        /** On a line that has the bundle's features by backports, a requirement that is true. */
        readonly suggestion: string | undefined;
      }
    | { readonly kind: "admission-unknown"; readonly build: string | undefined }
  );
