import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { emptyTable, newTableName } from "../../../claims/floors/new-table.js";
import { findTable, readTable } from "../../../claims/floors/read-table.js";
import { readPackageJson } from "../../../io/read/package-json.js";
import { child, dataOf } from "../../../io/syntax/tree.js";
import type { ProjectReleases } from "../../../releases/project-releases.js";
import { readReleases } from "../../../releases/read-releases.js";
import { readDeclarations } from "../../../releases/version-files/read-declarations.js";
import type { Wiring } from "../../../tools/release-tool.js";
import type { FoundTool } from "../../../tools/release-tools.js";
import { dependsOn } from "../../../tools/shared/package-scripts.js";
import { neededSettings, writeSettings } from "./init-settings.js";
import { shipTable } from "./init-shipping.js";
import type { Site } from "../load/packages.js";

/** What `init` found in one package, and would write there. */
export interface PackagePlan {
  readonly site: Site;
  readonly releases: ProjectReleases;
  readonly tool: FoundTool;
  /** From the package's folder. */
  readonly table: string;
  readonly hasTable: boolean;
  readonly isVersioned: boolean;
  readonly isPrivate: boolean;
  readonly writes: readonly Wiring[];
  readonly notices: readonly string[];
  /** Its changelog, tags and version file, in words. */
  readonly found: string;
}

export async function planPackage(site: Site, tool: FoundTool): Promise<PackagePlan> {
  const { location, config } = site;
  const { cwd } = location;
  const packageJson = await readPackageJson(location);
  const releases = await readReleases(location, config);
  const { versions, versionFile, packageName, doubt } = releases;

  const existing = findTable(location, config);
  const hasTable = existing !== undefined && existsSync(resolve(cwd, existing));
  if (hasTable) await readTable(location, config, versions);
  const installed = installedFolder(cwd);
  const hasTypes = installed !== undefined || dependsOn(packageJson, "release-floors");
  const { hasOtherEcosystem } = await readDeclarations(location, config.versionFile);
  const isOtherLanguage = hasOtherEcosystem && (versionFile?.file ?? "package.json") !== "package.json";
  const tableSite = { cwd, packageJson, isOtherLanguage, hasTypes };
  const table = existing ?? newTableName(tableSite);

  const { settings, notice } = neededSettings(
    site,
    releases,
    tool.setup.settings?.(tool.dir, packageName) ?? {},
  );
  const tags = settings.tag ? [settings.tag].flat() : releases.tagForms;
  return {
    site,
    releases,
    tool,
    table,
    hasTable,
    // A version such as 0.0.0 names no release yet, but the package will have one.
    isVersioned: (versionFile ?? packageJson?.version) !== undefined,
    isPrivate: dataOf(child(packageJson?.root, "private")) === true,
    writes: [
      hasTable ? {} : { newFile: { file: table, after: emptyTable(table, tableSite) } },
      hasTable ? {} : shipTable(table, packageJson),
      await writeSettings(site, settings, installed),
    ],
    notices: [
      notice ?? releases.changelogNotice,
      doubt && !settings.tag ? `Nothing can be proven yet: ${doubt.reason}.\n${doubt.remedy}` : undefined,
    ].filter((text) => text !== undefined),
    found: [
      `Release tool: ${tool.name}.`,
      `Changelog: ${settings.changelog ?? releases.changelog ?? "none, so the tags are the releases"}.`,
      `Tags: ${tags.join(" or ") || "none yet"}.`,
      `Version file: ${versionFile ? `${versionFile.file} (${versions.name})` : "none"}.`,
    ].join(" "),
  };
}

/** In a workspace, the packages that are released: private ones count only when no other is. */
export function choosePackages(plans: readonly PackagePlan[]): PackagePlan[] {
  const versioned = plans.filter(
    ({ isVersioned, releases, site }) => isVersioned && (site.dir !== "." || releases.packageName),
  );
  const released = [
    versioned.filter(({ isPrivate }) => !isPrivate),
    versioned.filter(({ site }) => site.dir !== "."),
    plans.slice(0, 1),
  ].find(({ length }) => length > 0);
  return plans.filter((plan) => plan.hasTable || released?.includes(plan));
}

function installedFolder(folder: string): string | undefined {
  const installed = join(folder, "node_modules/release-floors");
  if (existsSync(installed)) return installed;
  return dirname(folder) === folder ? undefined : installedFolder(dirname(folder));
}
