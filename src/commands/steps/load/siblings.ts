import { findTable, isInstalledTable, readTable, type Table } from "../../../claims/floors/read-table.js";
import { describeEngine, floorsOfLine } from "./engine-version.js";
import type { DependentsQuery } from "../../../claims/requirements/read-dependents.js";
import {
  dependentsOf,
  findWorkspace,
  packageAt,
  type Workspace,
} from "../../../claims/requirements/workspace-packages.js";
import type { Listing } from "../../../io/read/listing.js";
import { pathFrom } from "../../../io/read/location.js";
import type { ProjectReleases } from "../../../releases/project-releases.js";
import { readReleases } from "../../../releases/read-releases.js";
import { isDependency } from "../../../rule/requirements/dependency-range.js";
import { inSemver } from "../../../rule/requirements/judge-requirement.js";
import type { Dependency, Engine, Manifest } from "../../../rule/requirements/model.js";
import { inPackage, siteIn, type Site } from "./packages.js";

/** A package, and what has been read of it already. */
export interface SiblingsQuery extends Site {
  readonly table: Table | undefined;
  readonly releases?: ProjectReleases;
  /** The version that the command is releasing another package as. */
  readonly releaseOf?: DependentsQuery["releaseOf"];
}

const loadReader = () => import("../../../claims/requirements/read-dependents.js");

/** A command at a workspace's root has each range judged by its engine. Elsewhere, a dependent judges its own too. */
function coversWorkspace({ location, dir }: Site, workspace: Workspace): boolean {
  return dir !== undefined || workspace.root === location.cwd;
}

export function detectsUses({ floors }: Table): boolean {
  return floors.some(({ detect }) => detect !== undefined);
}

/** The manifests that the config names, and the ranges of the packages that depend on this one. */
export async function withDependents(
  query: SiblingsQuery,
  configured: readonly Manifest[],
  listing: () => Promise<Listing>,
): Promise<readonly Manifest[]> {
  const { location, config, table } = query;
  if (table === undefined) return configured;
  const workspace = detectsUses(table) ? await findWorkspace(location) : undefined;
  const dependents = dependentsOf(workspace, location.cwd);
  if (dependents.length === 0 && !configured.some(isDependency)) return configured;

  const engine = await describeEngine(location, query.releases ?? (await readReleases(location, config)));
  const placeOf = ({ source, key }: Manifest): string => `${source.path}\0${key}`;
  const manifests = new Map<string, Manifest>();
  if (workspace !== undefined) {
    const releaseOf = coversWorkspace(query, workspace) ? query.releaseOf : undefined;
    const { readDependents } = await loadReader();
    const asked = { folders: location, listing: await listing(), workspace, floors: table.floors, engine };
    for (const manifest of await readDependents({ ...asked, releaseOf }, dependents))
      manifests.set(placeOf(manifest), manifest);
  }
  for (const manifest of configured) {
    const dependency = manifests.get(placeOf(manifest))?.dependency ?? engine;
    manifests.set(placeOf(manifest), isDependency(manifest) ? { ...manifest, dependency } : manifest);
  }
  return [...manifests.values()];
}

/** The packages of its workspace that this one depends on, and whose floors have `detect`. */
export async function findEngines({ location }: Site): Promise<{ table: Table; engine: Dependency }[]> {
  const workspace = await findWorkspace(location);
  const own = packageAt(workspace, location.cwd);
  const names = new Set<string | undefined>(own?.dependencies.map(({ name }) => name));
  const depended = workspace?.packages.filter((other) => other !== own && names.has(other.name)) ?? [];
  const engines = depended.map(({ folder }) =>
    inPackage({ dir: pathFrom(location.cwd, folder) }, async () => {
      const { location: there, config } = await siteIn({ ...location, cwd: folder });
      const table = isInstalledTable(findTable(there, config)) ? undefined : await readTable(there, config);
      if (table === undefined || !detectsUses(table)) return [];
      const releases = await readReleases(there, config);
      const floors = await floorsOfLine(there, table.floors, () => Promise.resolve(releases));
      return { table: { ...table, floors }, engine: await describeEngine(there, releases) };
    }),
  );
  return (await Promise.all(engines)).flat();
}

/** This package's ranges for its engines, unless the command covers those too. */
export async function readEngines(site: Site, listing: () => Promise<Listing>): Promise<Engine[]> {
  const { location, dir } = site;
  const mayBeMember = dir === undefined && location.cwd !== location.root;
  const workspace = mayBeMember ? await findWorkspace(location) : undefined;
  const own = packageAt(workspace, location.cwd);
  if (workspace === undefined || own === undefined || coversWorkspace(site, workspace)) return [];
  return Promise.all(
    (await findEngines(site)).map(async ({ table, engine }) => {
      const floors = inSemver(table.floors);
      const { readDependents } = await loadReader();
      const asked = { folders: location, listing: await listing(), workspace, floors, engine };
      return { floors, manifests: await readDependents(asked, [own]) };
    }),
  );
}
