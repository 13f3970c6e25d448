import { stringsAt, valueAt } from "../shared/config-data.js";
import { projectUrl, resolveFrom } from "../shared/installed.js";

export interface Changeset {
  readonly id: string;
  readonly summary: string;
  readonly releases: readonly { readonly name: string; readonly type: string }[];
}

/** The part of changesets' plan that is used here. */
export interface ReleasePlan {
  readonly changesets: readonly Changeset[];
  readonly releases: readonly { readonly name: string; readonly type: string; readonly newVersion: string }[];
}

/**
 * Asks the project's own changesets, which knows about dependents, fixed and linked groups, and pre mode.
 * `changeset status` would tell the same, but fails in a clone that lacks a local base branch.
 */
export async function readReleasePlan(folder: string): Promise<ReleasePlan> {
  const cli = [projectUrl(folder), import.meta.url]
    .map((place) => resolveFrom(place, "@changesets/cli"))
    .find(Boolean);
  if (cli === undefined)
    throw new Error("preview reads changesets with the project's @changesets/cli. Install it first.");

  /** Version 3 exports by name what version 2 exports under `before`. */
  const call = async (
    library: string,
    [name, before = name]: string[],
    ...args: unknown[]
  ): Promise<unknown> => {
    const exports: unknown = await import(resolveFrom(cli, library) ?? library);
    const run = valueAt(exports, name ?? "") ?? valueAt(exports, before ?? "");
    return (run as (...values: unknown[]) => unknown)(...args);
  };

  const packages = await call("@manypkg/get-packages", ["getPackages"], folder);
  const [read, changesets, preState] = await Promise.all([
    call("@changesets/config", ["readConfig", "read"], folder, packages),
    call("@changesets/read", ["readChangesets", "default"], folder),
    call("@changesets/pre", ["readPreState"], folder),
  ]);
  const errors = stringsAt(read, "errors");
  if (errors.length > 0) throw new Error(errors.join("\n"));
  const parts = [changesets, packages, valueAt(read, "config") ?? read, preState];
  return (await call(
    "@changesets/assemble-release-plan",
    ["assembleReleasePlan", "default"],
    ...parts,
  )) as ReleasePlan;
}
