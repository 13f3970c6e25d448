import type { NearbyRelease } from "../rule/problem.js";
import type { Command } from "./command.js";

export const FINDING_CODES = [
  "not-next-minor",
  "never-released",
  "keyword-missing",
  "not-in-release",
  "shipped-earlier",
  "unstamped",
  "removal-overdue",
  "floor-dropped",
  "mirror-drift",
  "mirror-missing",
  "mirror-ambiguous",
  "unknown-floor",
  "placeholder-shipped",
  "unknown-placeholder",
  "malformed-annotation",
  "annotation-missing",
  "floor-missing",
  "floor-too-low",
  "floor-unreleased",
  "floor-removed",
  "not-admitted",
  "invalid-requirement",
  "unreadable-source",
  "untracked-file",
  "not-in-commit",
] as const;

export type FindingCode = (typeof FINDING_CODES)[number];

/** A problem, put into words. */
export interface Finding {
  readonly code: FindingCode;
  readonly floor?: string | undefined;
  readonly file: string;
  readonly line: number;
  readonly message: string;
  /** A command where one can mend it, and otherwise what to do. */
  readonly fix: string;
  /** The fix in parts, where it is a command. */
  readonly command?: Command | undefined;
  /** The right value, where it is known. */
  readonly expected?: string | undefined;
  /** The source line. */
  readonly excerpt?: string | undefined;
  readonly nearby?: readonly NearbyRelease[] | undefined;
}
