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

export interface Manifest {
  readonly source: Source;
  readonly key: string;
  /** Absent when the manifest asks nothing of the engine. `lowest` is absent when the text is not a range. */
  readonly declared:
    | { readonly text: string; readonly lowest: string | undefined; readonly at: ValueSpan }
    | undefined;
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
        readonly lowest: string;
        readonly canMove: boolean;
      }
  );
