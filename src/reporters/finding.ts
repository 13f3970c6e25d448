import type { NearbyRelease } from "../rule/problem.js";
import type { Command } from "./command.js";

/** The codes. Code scanning shows their titles, and so does the manual's table. */
export const FINDING_TITLES = {
  "not-next-minor": "A pending pin is not the next minor",
  "never-released": "This version was never released",
  "keyword-missing": "The release's notes lack the floor's keyword",
  "not-in-release": "This release does not have the feature",
  "shipped-earlier": "The feature shipped in an earlier release",
  unstamped: "A release left this claim pending",
  "removal-overdue": "A promised removal is overdue",
  "floor-dropped": "A released feature went without a word",
  "mirror-drift": "A mirror differs from its floor",
  "mirror-missing": "A file lacks its mirror",
  "mirror-ambiguous": "A marker could mean more than one version",
  "unknown-floor": "A marker names no floor",
  "placeholder-shipped": "A placeholder was released unstamped",
  "unknown-placeholder": "No cut would stamp this placeholder",
  "malformed-annotation": "An annotation is misspelt, so no tool reads it",
  "annotation-missing": "New API has no annotation",
  "floor-missing": "A manifest lacks the requirement that its bundle needs",
  "floor-too-low": "A requirement admits releases that lack a feature",
  "floor-unreleased": "A package would be released ahead of its engine",
  "floor-removed": "A bundle uses a feature that was removed",
  "not-admitted": "This build would refuse its own bundle",
  "invalid-requirement": "A requirement is not a semver range",
  "unreadable-source": "A bundle's file cannot be read",
  "untracked-file": "Git does not track a file that the release needs",
  "not-in-commit": "The release commit would miss a stamped file",
} as const;

export type FindingCode = keyof typeof FINDING_TITLES;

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
