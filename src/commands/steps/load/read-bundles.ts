import {
  findTable,
  isInstalledTable,
  noTableError,
  readTable,
  type Table,
} from "../../../claims/floors/read-table.js";
import { chooseManifests } from "../../../claims/requirements/choose-manifests.js";
import { packageOfTable, readEngineTable } from "../../../claims/requirements/engine-table.js";
import { floorsOfLine } from "./engine-version.js";
import { readManifests } from "../../../claims/requirements/read-manifests.js";
import { dependentsOf, findWorkspace } from "../../../claims/requirements/workspace-packages.js";
import { InputError } from "../../../io/input-error.js";
import type { Listing } from "../../../io/read/listing.js";
import { readReleases } from "../../../releases/read-releases.js";
import { isDependency } from "../../../rule/requirements/dependency-range.js";
import type { Engine, Manifest } from "../../../rule/requirements/model.js";
import type { Site } from "./packages.js";
import { detectsUses, readEngines, withDependents } from "./siblings.js";

export interface BundleChoice {
  /** Manifests, or folders that contain them. By default the config's, and the workspace's dependents. */
  readonly paths?: readonly string[] | undefined;
  /** An engine's table, in place of this project's: a path, an installed package, or a file in one. */
  readonly table?: string | undefined;
  /** The dotted path to the requirement. By default the config's. */
  readonly key?: string | undefined;
}

/** Manifests, and the floors that they are judged by. */
export interface Bundles extends Engine {
  /** The table was named as another project's, whose cut never reaches these manifests. */
  readonly isThirdParty?: boolean;
}

/** What `validate` checks in one package. Empty where it has nothing to check. */
export async function readBundles(
  site: Site,
  choice: BundleChoice,
  listing: () => Promise<Listing>,
): Promise<Bundles[]> {
  const { location, config, dir } = site;
  const { paths = [], key = config.manifests?.key } = choice;
  const hasTable = (): boolean => (choice.table ?? findTable(location, config)) !== undefined;
  const isNamed =
    paths.length > 0
      ? key !== undefined
      : config.manifests !== undefined && (dir === undefined || hasTable());
  const named = isNamed && key !== undefined ? await readNamed(site, choice, key) : undefined;
  if (named?.isThirdParty) return [named];
  if (choice.table !== undefined) return [];

  const isEngine =
    !isInstalledTable(config.table) && dependentsOf(await findWorkspace(location), location.cwd).length > 0;
  const table = named?.table ?? (isEngine ? await readTable(location, config) : undefined);
  const manifests = await withDependents({ ...site, table }, named?.manifests ?? [], listing);
  const floors = await floorsOfLine(location, table?.floors ?? [], () => readReleases(location, config));
  if (named !== undefined && paths.length > 0)
    return [{ floors, manifests: manifests.filter(({ isInferred }) => !isInferred) }];
  const own = named !== undefined || manifests.length > 0 ? [{ floors, manifests }] : [];
  return [...own, ...(await readEngines(site, listing))];
}

/** The manifests that the config or the paths name. */
async function readNamed(
  site: Site,
  { paths = [], table: given }: BundleChoice,
  key: string,
): Promise<Bundles & { readonly table: Table }> {
  const { location, config } = site;
  const engines = given ?? (isInstalledTable(config.table) ? config.table : undefined);
  const table = await (engines === undefined
    ? readTable(location, config)
    : readEngineTable(location, engines));
  if (table === undefined)
    throw new InputError(
      `${noTableError().message}\nTo check bundles against an installed engine, add --table with its package's name.`,
    );
  if (key.split(".").includes(""))
    throw new InputError(`${JSON.stringify(key)} is not a dotted key such as requires.acme.`);
  const { floors, source } = table;
  if (!detectsUses(table))
    throw new InputError(`no floor has "detect", so there is nothing to look for in a bundle.`, source.file);

  const isThirdParty = engines !== undefined;
  const thirdParty = isThirdParty ? await packageOfTable(table) : undefined;
  const byPath = new Map<string, Manifest>();
  for (const choice of await chooseManifests(location, config.manifests, paths)) {
    for (const manifest of await readManifests({ ...choice, key, table })) {
      const dependency = isDependency(manifest) ? thirdParty : undefined;
      byPath.set(manifest.source.path, { ...manifest, dependency, thirdParty });
    }
  }
  return { table, floors, manifests: [...byPath.values()], isThirdParty };
}
