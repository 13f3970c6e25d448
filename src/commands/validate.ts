import { findTable, noTableError, readTable, type Table } from "../claims/floors/read-table.js";
import { chooseManifests } from "../claims/requirements/choose-manifests.js";
import { readEngineTable } from "../claims/requirements/engine-table.js";
import { raiseFloor } from "../claims/requirements/raise-floor.js";
import { readManifests } from "../claims/requirements/read-manifests.js";
import { CONFIG_FILE } from "../io/config/read-config.js";
import { InputError } from "../io/input-error.js";
import { pathFrom } from "../io/read/location.js";
import type { Edit } from "../io/write/edit.js";
import { describe } from "../reporters/catalogue/index.js";
import { commandLine } from "../reporters/command.js";
import type { Finding } from "../reporters/finding.js";
import { manifestNotices, unreleasedNotices } from "../reporters/manifest-notices.js";
import { count, createReport, type Report } from "../reporters/report.js";
import { judgeManifest } from "../rule/requirements/judge-requirement.js";
import type { Manifest } from "../rule/requirements/model.js";
import { eachPackage, joinReports, openSite, openSites, type Site } from "./steps/packages.js";
import { describeEdits, writePlan, type WriteOptions } from "./steps/write-plan.js";

export interface ValidateOptions extends WriteOptions {
  readonly cwd?: string | undefined;
  /** Manifests, or folders that contain them. By default the config's. */
  readonly paths?: readonly string[] | undefined;
  /** Write the floor that each manifest needs. A floor is never lowered. */
  readonly fix?: boolean | undefined;
  /** An engine's table, in place of this project's: a path, an installed package, or a file in one. */
  readonly table?: string | undefined;
  /** The dotted path to the requirement. By default the config's. */
  readonly key?: string | undefined;
}

interface Validation {
  readonly site: Site;
  readonly manifests: readonly Manifest[];
  readonly edits: readonly Edit[];
  readonly findings: readonly Finding[];
  readonly notices: readonly string[];
}

/** Checks manifests against what their sources use. It reads no releases, so it never judges the table's pins. */
export async function validate(options: ValidateOptions = {}): Promise<Report> {
  const { cwd, paths = [], fix, dryRun } = options;
  const sites = paths.length > 0 ? [await openSite(cwd)] : await openSites(options);
  const hasManifests = (site: Site): boolean =>
    site.config.manifests !== undefined &&
    (site.dir === undefined || (options.table ?? findTable(site.location, site.config)) !== undefined);
  if (paths.length === 0 && !sites.some(hasManifests)) throw noManifestsError();

  const validations = (
    await eachPackage(sites, async (site) =>
      paths.length > 0 || hasManifests(site) ? validateSite(site, options) : [],
    )
  ).flat();
  const [first] = sites;
  if (fix && first)
    await writePlan(
      first.location,
      validations.flatMap(({ edits }) => edits),
      { dryRun },
    );
  return joinReports(
    validations.map(({ site }) => site),
    validations.map((validation) => reportOf(validation, dryRun)),
  );
}

function reportOf(
  { site: { location }, manifests, edits, findings, notices }: Validation,
  dryRun = false,
): Report {
  const raised = `${dryRun ? "Would raise" : "Raised"} the floor of ${count(edits.length, "manifest")}. `;
  const checked = count(manifests.length, "manifest");
  const outcome =
    findings.length > 0 ? `${count(findings.length, "problem")} in ${checked}.` : `All holds: ${checked}.`;
  return createReport({
    findings,
    notices,
    written: describeEdits(edits),
    summary: edits.length > 0 ? raised + outcome : outcome,
    folder: pathFrom(location.root, location.cwd),
  });
}

async function validateSite(site: Site, options: ValidateOptions): Promise<Validation> {
  const { location, config } = site;
  const { table, isEngines } = await chooseTable(site, options.table);
  const { floors } = table;
  const key = options.key ?? config.manifests?.key;
  if (key === undefined) throw noManifestsError();
  if (key.split(".").includes(""))
    throw new InputError(`${JSON.stringify(key)} is not a dotted key such as requires.acme.`);
  if (floors.every(({ detect }) => detect === undefined))
    throw new InputError(
      `no floor has "detect", so there is nothing to look for in a bundle.`,
      table.source.file,
    );

  const byPath = new Map<string, Manifest>();
  for (const choice of await chooseManifests(location, config.manifests, options.paths ?? [])) {
    for (const manifest of await readManifests({ ...choice, key, table }))
      byPath.set(manifest.source.path, manifest);
  }
  const manifests = [...byPath.values()];
  const fixes = await Promise.all(
    manifests.map(async (manifest) => (options.fix ? raiseFloor(manifest, floors) : undefined)),
  );
  const findings = manifests.flatMap((manifest, index) =>
    judgeManifest(manifest, floors)
      .filter(({ kind }) => fixes[index] === undefined || kind === "unreadable-source")
      .map((problem) => withSameArguments(describe(problem), options)),
  );
  const notices = [...manifestNotices(manifests), ...(isEngines ? unreleasedNotices(manifests, floors) : [])];
  return { site, manifests, edits: fixes.filter((edit) => edit !== undefined), findings, notices };
}

async function chooseTable(
  { location, config }: Site,
  given: string | undefined,
): Promise<{ table: Table; isEngines: boolean }> {
  const engines = given ?? (config.table?.split(/[\\/]/).includes("node_modules") ? config.table : undefined);
  if (engines !== undefined) return { table: await readEngineTable(location, engines), isEngines: true };
  const table = await readTable(location, config);
  if (table === undefined)
    throw new InputError(
      `${noTableError().message}\nTo check bundles against an installed engine, add --table with its package's name.`,
    );
  return { table, isEngines: false };
}

/** `validate --fix` mends a finding only if it is given the same manifests and table. */
function withSameArguments(finding: Finding, { paths, table, key }: ValidateOptions): Finding {
  if (finding.command?.subcommand !== "validate") return finding;
  const given = Object.entries({ "--table": table, "--key": key }).flatMap(([flag, value]) =>
    value === undefined ? [] : [flag, value],
  );
  const command = {
    ...finding.command,
    operands: paths,
    options: [...(finding.command.options ?? []), ...given],
  };
  return { ...finding, command, fix: commandLine(command) };
}

function noManifestsError(): InputError {
  const example = `"manifests": { "files": ["bots/*/manifest.yaml"], "key": "requires.acme" }`;
  return new InputError(
    `validate needs to know your manifests. Give their paths and --key, or add this to ${CONFIG_FILE}, with your own names: ${example}`,
  );
}
