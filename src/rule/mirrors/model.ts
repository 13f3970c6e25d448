import type { Span } from "../../io/syntax/source.js";
import type { ProblemBase } from "../problem.js";

export interface Mirror {
  readonly floor: string;
  readonly since: string;
  readonly at: Span;
}

export type MirrorProblem = ProblemBase &
  (
    | { readonly kind: "unknown-floor"; readonly floor: string }
    | { readonly kind: "mirror-drift"; readonly floor: string; readonly since: string }
  );
