import type { Span } from "../../io/syntax/source.js";
import type { ProblemBase } from "../problem.js";

export interface Placeholder {
  readonly at: Span;
  readonly format: string | undefined;
  /**
   * The releases that may have been the first to contain it, in ascending order, with `next` for none. There are
   * several where history cannot tell, and none where there is no history.
   */
  readonly firstIn: readonly string[];
  /** A cut had to leave it, for want of one true value. */
  readonly stopsCut?: boolean;
}

export type PlaceholderProblem = ProblemBase &
  (
    | { readonly kind: "placeholder-shipped"; readonly token: string; readonly shippedIn: string }
    | { readonly kind: "placeholder-unstamped"; readonly token: string; readonly expected: string }
    | { readonly kind: "placeholder-undated"; readonly token: string; readonly choices: readonly string[] }
    | { readonly kind: "stamp-undated"; readonly token: string }
    | { readonly kind: "files-hidden"; readonly count: number }
  );
