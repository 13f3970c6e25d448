import type { Span } from "../../io/syntax/source.js";
import type { ProblemBase } from "../problem.js";

export interface Mirror {
  readonly floor: string;
  /** What the copy says. Absent when it cannot be told. */
  readonly since: string | undefined;
  /** The copy, or the marker when it cannot be told which text to rewrite. */
  readonly at: Span;
  readonly isRewritable: boolean;
  /** Each text on the line that might be the copy. */
  readonly candidates: readonly string[];
  /** The entries of its floor's `mirrors` field that lead to this file. */
  readonly listedAs: readonly string[];
}

export type MirrorProblem = ProblemBase &
  (
    | { readonly kind: "unknown-floor"; readonly floor: string }
    | {
        readonly kind: "mirror-drift";
        readonly floor: string;
        readonly since: string;
        readonly isBackport: boolean;
      }
    | {
        readonly kind: "mirror-ambiguous";
        readonly floor: string;
        readonly pin: string;
        readonly candidates: readonly string[];
      }
    | { readonly kind: "mirror-missing"; readonly floor: string; readonly pin: string; readonly path: string }
  );
