import { basename, join } from "node:path";
import type { Listing } from "../../io/read/listing.js";
import { pathFrom, type Folders } from "../../io/read/location.js";
import { child, dataOf } from "../../io/syntax/tree.js";
import type { TableFloor } from "../../rule/floors/model.js";
import { isAwaited } from "../../rule/requirements/judge-dependency.js";
import type { Dependency, Manifest, Sibling } from "../../rule/requirements/model.js";
import { useFinder } from "./bundle-uses.js";
import { bundleFiles, declaredIn, groupByBundle } from "./read-manifests.js";
import type { Workspace, WorkspacePackage } from "./workspace-packages.js";

export interface DependentsQuery {
  readonly folders: Folders;
  readonly listing: Listing;
  readonly workspace: Workspace;
  readonly floors: readonly TableFloor[];
  readonly engine: Dependency;
  /** The version that a package is being released as. It is asked only about those that use a pending floor. */
  readonly releaseOf?: ((sibling: Sibling) => Promise<string | undefined>) | undefined;
}

/** A workspace with many engines sorts its files into packages once. */
const grouped = new WeakMap<Workspace, Map<string, string[]>>();

/** One manifest for each range that these packages have for the engine. */
export async function readDependents(
  { folders, listing, workspace, floors, engine, releaseOf }: DependentsQuery,
  dependents: readonly WorkspacePackage[],
): Promise<Manifest[]> {
  const fromRoot = ({ folder }: WorkspacePackage): string => pathFrom(folders.root, folder) || ".";
  // Only a package of the workspace ends another: a nested package.json may do no more than set "type".
  const filesOf =
    grouped.get(workspace) ??
    groupByBundle([...listing.keys()].sort(), new Set(workspace.packages.map(fromRoot)));
  grouped.set(workspace, filesOf);
  const findUses = useFinder(floors);
  const awaited = new Set(floors.flatMap((floor) => (isAwaited(floor, engine) ? floor.name : [])));

  const manifests = dependents.map(async (dependent) => {
    const { folder, root, name = basename(folder), dependencies } = dependent;
    const source = { ...dependent.source, file: pathFrom(folders.cwd, join(folder, "package.json")) };
    const dir = fromRoot(dependent);
    const found = await findUses(bundleFiles(folders, dir, filesOf.get(dir) ?? []));
    const sibling = { name, folder, isPrivate: dataOf(child(root, "private")) === true };
    const release = found.uses.some(({ floor }) => awaited.has(floor))
      ? await releaseOf?.(sibling)
      : undefined;
    return dependencies
      .filter((dependency) => dependency.name === engine.engine)
      .map(({ key }): Manifest => ({
        source,
        key,
        declared: declaredIn(source, root, key),
        uncheckedBundles: [],
        ...found,
        isInferred: true,
        dependency: { ...engine, sibling, release },
      }));
  });
  return (await Promise.all(manifests)).flat();
}
