import type { ProblemBase } from "../problem.js";
import type { TableFloor } from "./model.js";

type RowProblem = ProblemBase & { readonly floor: string; readonly row: TableFloor };

/** Why the guard rejects a pin. `candidates` are the releases whose notes contain the keyword. */
export type FloorProblem = RowProblem &
  (
    | {
        readonly kind: "not-in-release";
        readonly lacking: string;
        readonly first: string | undefined;
        readonly evidencedNow: boolean;
      }
    | { readonly kind: "shipped-earlier" }
    | {
        readonly kind: "never-released";
        readonly changelog: string | undefined;
        readonly hasReleases: boolean;
        readonly candidates: readonly string[];
      }
    | { readonly kind: "not-next-minor"; readonly newest: string | undefined }
    | { readonly kind: "keyword-missing"; readonly proven: boolean; readonly candidates: readonly string[] }
  );

/** Why a floor that the guard accepts today stops a cut. */
export type CutProblem = RowProblem & { readonly version: string; readonly changelog: string | undefined } & (
    | { readonly kind: "notes-lack-keyword" }
    | { readonly kind: "no-notes" }
    | { readonly kind: "section-lacks-keyword" }
    | { readonly kind: "release-not-listed" }
    | { readonly kind: "below-newest"; readonly later: string }
    | { readonly kind: "evidence-gone" }
    | { readonly kind: "shipped-before-cut" }
  );
