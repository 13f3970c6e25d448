import type { Coverage } from "../../versions/coverage.js";
import type { ProblemBase } from "../problem.js";
import type { DroppedRow, Pin } from "./model.js";

type RowProblem = ProblemBase & { readonly floor: string; readonly row: Pin };

/** Why the guard rejects a pin. `candidates` are the releases whose notes contain the keyword. */
export type FloorProblem = RowProblem & {
  /** What `repin` writes. Absent where git cannot tell. */
  readonly target?: Coverage | undefined;
} & (
    | { readonly kind: "not-in-release"; readonly lacking: string; readonly first: string | undefined }
    | {
        readonly kind: "evidence-unclear";
        readonly lacking: string;
        readonly evidencedNow: boolean;
        readonly foundIn: string | undefined;
        /** The first of the latest releases, all of which lack a feature that the one before had. */
        readonly goneFrom: string | undefined;
      }
    | { readonly kind: "removal-unclear"; readonly lacking: string; readonly foundIn: string | undefined }
    | { readonly kind: "removal-undone"; readonly lacking: string }
    | { readonly kind: "never-shown"; readonly lacking: string }
    | { readonly kind: "removed-on-newer-line"; readonly removal: string }
    | { readonly kind: "deprecated-on-older-line"; readonly first: string; readonly higher: string }
    | { readonly kind: "ends-first"; readonly later: Pin }
    | { readonly kind: "backport-not-in-release"; readonly backport: string; readonly lacking: string }
    | { readonly kind: "row-unclear"; readonly lacking: string; readonly formerName: string }
    | { readonly kind: "backport-shipped-earlier"; readonly backport: string }
    | { readonly kind: "backport-unrecorded" }
    | {
        /** The pin is wrong, and the first release is `first` or one of those before it that git cannot read. */
        readonly kind: "undated";
        readonly isEarly: boolean;
        readonly first: string;
        readonly unread: readonly string[];
      }
    | { readonly kind: "shipped-earlier" }
    | { readonly kind: "shipped-on-newer-line" }
    | { readonly kind: "unstamped"; readonly lacksKeyword: boolean }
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
    | { readonly kind: "notes-lack-keyword"; readonly isSection: boolean }
    | { readonly kind: "notes-revert-keyword" }
    | { readonly kind: "no-notes" }
    | { readonly kind: "section-lacks-keyword" }
    | { readonly kind: "release-not-listed" }
    | { readonly kind: "below-newest"; readonly later: string }
    | { readonly kind: "may-have-shipped"; readonly unread: readonly string[] }
    | { readonly kind: "evidence-gone"; readonly isNew: boolean }
    | { readonly kind: "evidence-stays"; readonly isNew: boolean }
    | { readonly kind: "evidence-untracked"; readonly path: string }
    | { readonly kind: "shipped-before-cut" }
  );

export type EndingProblem = ProblemBase & { readonly floor: string } & (
    | { readonly kind: "remove-by-passed"; readonly removeBy: string; readonly release: string }
    | { readonly kind: "floor-dropped"; readonly row: DroppedRow }
  );
