import type { AuditScope } from "../../../claims/claim-query.js";
import { noTableError, readTable, type Table } from "../../../claims/floors/read-table.js";
import type { Repository } from "../../../io/git/repository.js";
import type { Progress } from "../../../io/progress.js";
import { repositoryOf } from "../../../io/read/location.js";
import type { ProjectReleases } from "../../../releases/project-releases.js";
import { readReleases } from "../../../releases/read-releases.js";
import { eachPackage, openSite, openSites, type Site } from "./packages.js";
import { findEngines, type SiblingsQuery } from "./siblings.js";
import { refuseForeignTable } from "./table-owner.js";

export interface ProjectOptions {
  /** The project's folder. By default the current one. */
  readonly cwd?: string | undefined;
  /** Fail where a fetch could let git prove more, instead of saying so. */
  readonly requireGit?: boolean | undefined;
  readonly onProgress?: Progress | undefined;
}

/** What is cheap to read, and enough to tell which release is being cut. */
export interface OpenProject extends SiblingsQuery {
  readonly options: ProjectOptions;
  readonly repository: Repository | undefined;
  readonly releases: ProjectReleases;
  readonly table: Table | undefined;
  readonly scope?: AuditScope | undefined;
}

export async function openProject(
  options: ProjectOptions,
  site?: Site,
  { withHistory = true } = {},
): Promise<OpenProject> {
  const place = site ?? (await openSite(options.cwd));
  const { location, config } = place;
  // Git can walk the history while the files are parsed. A failure is reported where the graph is used.
  if (withHistory)
    repositoryOf(location)
      .then((repository) => repository?.graph())
      .catch(() => {});
  const releases = await readReleases(location, config);
  const table = await readTable(location, config, releases.versions);
  const hasClaims =
    table !== undefined ||
    config.placeholders.length > 0 ||
    config.annotations !== undefined ||
    config.requireAnnotations !== undefined ||
    config.deadlines;
  if (!hasClaims && (await findEngines(place)).length === 0) throw noTableError();
  if (table !== undefined) await refuseForeignTable(location, table, releases);
  return { ...place, options, releases, table, repository: await repositoryOf(location) };
}

/** The one project, or at a workspace's root, each package that has something to check. */
export async function openPackages(options: ProjectOptions): Promise<OpenProject[]> {
  return eachPackage(await openSites(options), (site) => openProject(options, site));
}
