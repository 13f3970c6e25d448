import type { Span } from "../../io/syntax/source.js";
import type { ProblemBase } from "../problem.js";

export interface Placeholder {
  readonly at: Span;
  readonly format: string;
  /** The first stable release that had its line. */
  readonly shippedIn?: string | undefined;
}

export type PlaceholderProblem = ProblemBase & {
  readonly kind: "placeholder-shipped";
  readonly token: string;
};
