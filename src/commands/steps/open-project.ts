import { noTableError, readTable, type Table } from "../../claims/floors/read-table.js";
import { readConfig, type Config } from "../../io/config/read-config.js";
import type { Repository } from "../../io/git/repository.js";
import type { Progress } from "../../io/git/trees.js";
import { locateProject, repositoryOf, type Location } from "../../io/read/location.js";
import type { ProjectReleases } from "../../releases/project-releases.js";
import { readReleases } from "../../releases/read-releases.js";

export interface ProjectOptions {
  /** The project's folder. By default the current one. */
  readonly cwd?: string | undefined;
  /** Fail where a fetch could let git prove more, instead of saying so. */
  readonly requireGit?: boolean | undefined;
  readonly onProgress?: Progress | undefined;
}

/** One package's folder and settings. */
export interface Site {
  readonly location: Location;
  readonly config: Config;
}

/** What is cheap to read, and enough to tell which release is being cut. */
export interface OpenProject extends Site {
  readonly options: ProjectOptions;
  readonly repository: Repository | undefined;
  readonly releases: ProjectReleases;
  readonly table: Table | undefined;
}

export async function openSite(cwd: string | undefined): Promise<Site> {
  const location = locateProject(cwd);
  return { location, config: await readConfig(location) };
}

export async function openProject(options: ProjectOptions, site?: Site): Promise<OpenProject> {
  const { location, config } = site ?? (await openSite(options.cwd));
  const releases = await readReleases(location, config);
  const table = await readTable(location, config, releases.versions);
  if (table === undefined && config.placeholders.length === 0 && !config.annotations) throw noTableError();
  return { options, location, config, releases, table, repository: await repositoryOf(location) };
}
