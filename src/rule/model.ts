import type { Annotations } from "./annotations/model.js";
import type { Versioning } from "../versions/versioning.js";
import type { FloorFacts } from "./floors/model.js";
import type { Mirror } from "./mirrors/model.js";
import type { Placeholder } from "./placeholders/model.js";
import type { Engine, Manifest } from "./requirements/model.js";

/** Takes the place of a commit id for a release that is only in the work tree. */
export const WORK_TREE = "HEAD";

/** A release whose tree git can show. */
export interface ReleaseCommit {
  readonly version: string;
  /** A commit id, or `WORK_TREE`. */
  readonly commit: string;
}

/** What went out. */
export interface Timeline {
  /** Each release and its notes. A release known only by its tag has none. */
  readonly releases: ReadonlyMap<string, (() => string) | undefined>;
  /** The releases that this branch has not reached: not listed here, and not in its history. */
  readonly elsewhere: ReadonlySet<string>;
  /** The tags could not be read with confidence, so some releases may be missing. */
  readonly inDoubt: boolean;
  /** The changelog's name. Absent when the project keeps none. */
  readonly changelog: string | undefined;
  /** The version file's version, which counts as the newest before the first release. */
  readonly packageVersion: string | undefined;
  /** The release that the version file's development version leads to. */
  readonly development: string | undefined;
  /** A version that has been bumped to or is being cut, and that is not a release yet. */
  readonly awaitingTag?: string | undefined;
  /** A release that the version file and the changelog both name, and that has no tag yet. */
  readonly untagged?: string | undefined;
}

/** How commits are related. Either may be `WORK_TREE`. */
export interface Lineage {
  isAncestor(this: void, ancestor: string, descendant: string): boolean;
  /** The tip of the default branch, where it is known. */
  readonly trunk: string | undefined;
}

/** Everything that the rule looks at. */
export interface Project extends FloorFacts, Lineage {
  readonly versions: Versioning;
  readonly timeline: Timeline;
  /** The releases whose trees were read, in ascending order. Empty when git could prove nothing. */
  readonly commits: readonly ReleaseCommit[];
  readonly mirrors: readonly Mirror[];
  readonly placeholders: readonly Placeholder[];
  /** Files that the globs of mirrors or placeholders match, and that a sparse checkout hides. */
  readonly hiddenFiles?: readonly string[] | undefined;
  /** Stamps that were made for a version which this cut replaces. */
  readonly staleStamps?: readonly Placeholder[] | undefined;
  readonly manifests: readonly Manifest[];
  /** The packages that this one is a bundle of, where the command does not cover them. */
  readonly engines?: readonly Engine[] | undefined;
  /** Absent where the config has neither `annotations` nor placeholders. */
  readonly annotations?: Annotations | undefined;
}
