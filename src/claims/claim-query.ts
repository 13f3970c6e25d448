import type { History } from "../history/history.js";
import type { Config } from "../io/config/read-config.js";
import type { Progress } from "../io/progress.js";
import type { Listing } from "../io/read/listing.js";
import type { Location } from "../io/read/location.js";
import type { ProjectReleases } from "../releases/project-releases.js";
import type { Timeline } from "../rule/timeline.js";
import type { Table } from "./floors/read-table.js";

/** What every kind of claim is found and traced with. */
export interface ClaimQuery {
  readonly location: Location;
  readonly config: Config;
  readonly releases: ProjectReleases;
  readonly timeline: Timeline;
  readonly table: Table | undefined;
  /** Absent where there is no commit, or no whole history. */
  readonly history: History | undefined;
  /** The version being cut. Absent for the guard and `repin`. */
  readonly cutting: string | undefined;
  /** Set by `audit`. */
  readonly scope?: AuditScope | undefined;
  readonly onProgress: Progress | undefined;
  /** The work tree's files, listed on first use. */
  listing(): Promise<Listing>;
}

/** Narrows the annotations that are checked. Paths are from the root. */
export interface AuditScope {
  /** Files and folders. With none, the whole project. */
  readonly paths?: readonly string[];
  /** For each file, the first and last line of each run to keep to, in ascending order. */
  readonly lines?: ReadonlyMap<string, readonly (readonly [number, number])[]> | undefined;
  /** The commit that those lines were added to. */
  readonly fork?: string | undefined;
  /** The annotations whose subjects will be named, beside those with a finding or a notice. */
  readonly names?: "unjudged" | "all" | undefined;
  /** The index's content of the files that it changes, which then counts in place of the work tree's. */
  readonly staged?: ReadonlyMap<string, Buffer> | undefined;
}
