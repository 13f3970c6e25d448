import type { Config } from "../io/config/read-config.js";
import type { Repository } from "../io/git/repository.js";
import type { Progress } from "../io/git/trees.js";
import type { Listing } from "../io/git/work-tree.js";
import type { Location } from "../io/read/location.js";
import type { ProjectReleases } from "../releases/project-releases.js";
import type { Lineage, ReleaseCommit, Timeline } from "../rule/model.js";
import type { Table } from "./floors/read-table.js";

/** What every kind of claim is found and traced with. */
export interface ClaimQuery {
  readonly location: Location;
  readonly config: Config;
  readonly releases: ProjectReleases;
  readonly timeline: Timeline;
  readonly table: Table | undefined;
  /** Absent where git can prove nothing. */
  readonly history: History | undefined;
  /** The version being cut. Absent for the guard and `repin`. */
  readonly cutting: string | undefined;
  readonly onProgress: Progress | undefined;
  /** The work tree's files, listed on first use. */
  listing(): Promise<Listing>;
}

export interface History extends Lineage {
  readonly repository: Repository;
  /** In ascending order, with prereleases, other release lines and an untagged release. Never empty. */
  readonly commits: readonly ReleaseCommit[];
  /** The tagged releases that this branch has reached, and the highest of them. */
  readonly reached: ReadonlySet<string>;
  readonly newest: string | undefined;
  readonly untagged: string | undefined;
}
