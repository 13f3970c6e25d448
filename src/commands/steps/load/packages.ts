import { existsSync } from "node:fs";
import { basename, dirname, join, posix, resolve } from "node:path";
import { findTable } from "../../../claims/floors/read-table.js";
import { CONFIG_FILE, readConfigLayers, type Config } from "../../../io/config/read-config.js";
import type { Globs } from "../../../io/config/values.js";
import { InputError } from "../../../io/input-error.js";
import { locateProject, pathFrom, type Location } from "../../../io/read/location.js";
import { workspaceMembers } from "../../../releases/workspace.js";
import { notice } from "../../../reporters/catalogue/notices.js";
import { mergeReports, type PackageReport } from "../../../reporters/merge-reports.js";
import { withNotices, type Report } from "../../../reporters/report.js";
import { hiddenPackages } from "./hidden-packages.js";

/** One package's folder and settings. */
export interface Site {
  readonly location: Location;
  readonly config: Config;
  /** Its folder from the workspace's root, which is ".". Absent when the command covers this package alone. */
  readonly dir?: string | undefined;
  /** Shared by the packages of a workspace, and filled as their files are read. */
  readonly unmatched?: Unmatched | undefined;
  /** How many packages share `unmatched`. */
  readonly siblings?: number | undefined;
  /** The workspace's packages that a sparse checkout hides. */
  readonly hidden?: readonly string[] | undefined;
}

/** For each glob of the root's `packages` settings, what to throw unless it matches in some package. */
type Unmatched = Map<string, InputError | undefined>;

/** One package, with the settings that its workspace's root gives it. */
export async function openSite(cwd: string | undefined): Promise<Site> {
  return siteIn(locateProject(cwd));
}

export async function siteIn(location: Location): Promise<Site> {
  return siteAt(location, await workspaceAbove(location), new Map());
}

/**
 * At a workspace's root: the root and each package that has something to check, or with `all`, every one. Anywhere
 * else, the one project.
 */
export async function openSites(
  { cwd }: { readonly cwd?: string | undefined },
  { all = false } = {},
): Promise<Site[]> {
  const own = await openSite(cwd);
  const { location } = own;
  const hidden = await hiddenPackages(location);
  const root = { ...own, hidden };
  const unmatched: Unmatched = new Map();
  const members = await Promise.all(
    (await workspaceMembers(location)).map((dir) =>
      inPackage({ dir }, async () => ({
        ...(await siteAt({ ...location, cwd: resolve(location.cwd, dir) }, location.cwd, unmatched)),
        dir,
        unmatched,
      })),
    ),
  );
  const sites: Site[] = [];
  for (const site of members) if (all || (await inPackage(site, () => hasClaims(site)))) sites.push(site);
  if (sites.length === 0) return [root];
  const packages = sites.map((site) => ({ ...site, siblings: sites.length, hidden }));
  return all || hasClaims(root) ? [{ ...root, dir: "." }, ...packages] : packages;
}

/** Runs a command that writes nothing, or writes each package on its own, and joins the reports. */
export async function acrossPackages(
  options: { readonly cwd?: string | undefined },
  run: (site: Site) => Promise<Report>,
  choice: { readonly all?: boolean } = {},
): Promise<Report> {
  const sites = await openSites(options, choice);
  return joinReports(sites, await eachPackage(sites, run));
}

/** Runs a step for all packages at once, so that their git reads are batched. Errors get paths from the root. */
export async function eachPackage<Package extends Site, Result>(
  sites: readonly Package[],
  step: (site: Package, index: number) => Promise<Result>,
): Promise<Result[]> {
  const outcomes = await Promise.allSettled(
    sites.map((site, index) => inPackage(site, () => step(site, index))),
  );
  const results = outcomes.map((outcome) => {
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  });
  // Only a look at every package shows that a glob matches in none.
  const { unmatched, siblings } = sites.at(-1) ?? {};
  if (sites.filter(({ dir }) => dir !== ".").length === siblings)
    for (const error of unmatched?.values() ?? []) if (error !== undefined) throw error;
  return results;
}

export function joinReports(sites: readonly Site[], reports: readonly Report[], outcome?: string): Report {
  const report = joined(sites, reports, outcome);
  const hidden = sites[0]?.hidden ?? [];
  if (hidden.length === 0) return report;
  return withNotices({ ...report, proven: false }, [notice("packages-hidden", { folders: hidden })]);
}

function joined(sites: readonly Site[], reports: readonly Report[], outcome: string | undefined): Report {
  const [first] = reports;
  if (first !== undefined && sites[0]?.dir === undefined) return first;
  const packages = reports.map((report, index): PackageReport => {
    const { dir = ".", location } = sites[index] ?? {};
    return { dir, name: report.packageName ?? basename(location?.cwd ?? dir), report };
  });
  return mergeReports(packages, outcome);
}

/** Gives an error of the step its path from the folder that `dir` starts at. */
export async function inPackage<Result>(
  site: Pick<Site, "dir">,
  step: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    throw error instanceof InputError ? fromRoot(error, site.dir) : error;
  }
}

function fromRoot(error: InputError, dir = "."): InputError {
  return dir === "." ? error : new InputError(error.reason, posix.join(dir, error.file ?? ""), error.line);
}

function hasClaims({ location, config }: Site): boolean {
  const { placeholders, annotations, mirrors, manifests } = config;
  // Mirrors and manifests with no table count, so that they are reported rather than passed over.
  const needsTable = [mirrors, manifests].some((globs) => globs !== undefined && globs.onMatch === undefined);
  return (
    needsTable ||
    placeholders.length > 0 ||
    annotations !== undefined ||
    config.deadlines === true ||
    findTable(location, config) !== undefined
  );
}

/** The nearest folder above that has a config and lists this one among its packages. */
async function workspaceAbove({ cwd, root }: Location): Promise<string | undefined> {
  for (let folder = cwd; folder !== root && folder !== dirname(folder);) {
    folder = dirname(folder);
    if (!existsSync(join(folder, CONFIG_FILE))) continue;
    if ((await workspaceMembers({ cwd: folder, root })).includes(pathFrom(folder, cwd))) return folder;
  }
  return undefined;
}

async function siteAt(
  location: Location,
  workspace: string | undefined,
  unmatched: Unmatched,
): Promise<Site> {
  const { own } = await readConfigLayers(location);
  if (workspace === undefined) return { location, config: { placeholders: [], ...own } };
  const { packages: shared = {} } = await readConfigLayers(location, workspace);
  const lenient = <Setting extends Globs>(setting: Setting): Setting => ({
    ...setting,
    onMatch(glob: string, matched: boolean) {
      if (!matched && unmatched.has(glob)) return;
      const error = setting.error(`the glob ${JSON.stringify(glob)} matches no file in any package.`);
      unmatched.set(glob, matched ? undefined : fromRoot(error, pathFrom(workspace, location.cwd)));
    },
  });
  const { table, changelog, mirrors, placeholders = [], annotations, manifests } = shared;
  const inherited: Config = {
    ...shared,
    table: table !== undefined && existsSync(resolve(location.cwd, table)) ? table : undefined,
    changelog: changelog && lenient(changelog),
    mirrors: mirrors && lenient(mirrors),
    placeholders: placeholders.map(lenient),
    annotations: annotations && {
      files: annotations.files && lenient(annotations.files),
      styles: annotations.styles.map(lenient),
    },
    manifests: manifests && lenient(manifests),
  };
  return { location, config: { ...inherited, ...own } };
}
