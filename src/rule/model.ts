import type { Versioning } from "../versions/versioning.js";
import type { ReleaseTree, TableFloor } from "./floors/model.js";
import type { Mirror } from "./mirrors/model.js";
import type { Placeholder } from "./placeholders/model.js";
import type { Manifest } from "./requirements/model.js";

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
  /** The changelog's name. Absent when the project keeps none. */
  readonly changelog: string | undefined;
  /** The version file's version, which counts as the newest before the first release. */
  readonly packageVersion: string | undefined;
  /** A version that has been bumped to, and that is neither listed nor tagged yet. */
  readonly awaitingTag?: string | undefined;
  /** A release that the version file and the changelog both name, and that has no tag yet. */
  readonly untagged?: string | undefined;
}

/** Everything that the rule looks at. */
export interface Project {
  readonly versions: Versioning;
  readonly timeline: Timeline;
  readonly floors: readonly TableFloor[];
  /** What each release's tree shows, in ascending order. Empty when git could prove nothing. */
  readonly trees: readonly ReleaseTree[];
  /** The floors whose evidence is in the work tree. */
  readonly evidenced: ReadonlySet<string>;
  readonly isAncestor: (ancestor: string, descendant: string) => boolean;
  readonly mirrors: readonly Mirror[];
  readonly placeholders: readonly Placeholder[];
  readonly manifests: readonly Manifest[];
}
