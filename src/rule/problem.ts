import { excerpt, lineAt, type Span } from "../io/syntax/source.js";

/** What every problem has. Its `kind` chooses its code and its words in `reporters/catalogue`. */
export interface ProblemBase {
  readonly file: string;
  readonly line: number;
  /** The source line. */
  readonly excerpt?: string | undefined;
  readonly floor?: string | undefined;
  /** The right value, where it is known. */
  readonly expected?: string | undefined;
  /** The releases around the claim, for a person to check the problem against. */
  readonly nearby?: readonly NearbyRelease[] | undefined;
  /** Worth knowing, and no fault. It is reported among the notices. */
  readonly isNotice?: boolean | undefined;
  /** The command that would cause the problem, where today's tree does not have it. */
  readonly causedBy?: { readonly command: "cut" | "repin"; readonly version: string } | undefined;
}

export interface NearbyRelease {
  readonly version: string;
  readonly state: "carries" | "lacks" | "unknown" | "untagged";
  readonly isPin: boolean;
  readonly isExpected: boolean;
  /** Releases are left out between the row before and this one. */
  readonly afterGap: boolean;
  /** Its release line, such as `1.x`, where the rows are not all on one. */
  readonly line?: string | undefined;
  /** What `isPin` points at, if not a pin. */
  readonly noun?: "annotation" | undefined;
}

export function placeOf(span: Span): Pick<ProblemBase, "file" | "line" | "excerpt"> {
  return { file: span.source.file, line: lineAt(span.source, span.start), excerpt: excerpt(span) };
}
