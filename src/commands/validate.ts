import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { raiseFloor } from "../claims/requirements/raise-floor.js";
import { CONFIG_FILE } from "../io/config/read-config.js";
import { InputError } from "../io/input-error.js";
import { listFiles, type Listing } from "../io/read/listing.js";
import { isInside, pathFrom } from "../io/read/location.js";
import type { Edit } from "../io/write/edit.js";
import { describe, describeNotice } from "../reporters/catalogue/index.js";
import { commandLine } from "../reporters/command.js";
import type { Finding } from "../reporters/finding.js";
import { manifestNotices, unreleasedNotices } from "../reporters/manifest-notices.js";
import { count, createReport, type Report } from "../reporters/report.js";
import { judgeManifest } from "../rule/requirements/judge-requirement.js";
import type { Manifest, RequirementProblem } from "../rule/requirements/model.js";
import { lockfileNotices } from "./steps/report/lockfile-notice.js";
import { eachPackage, joinReports, openSite, openSites, type Site } from "./steps/load/packages.js";
import { readBundles, type BundleChoice, type Bundles } from "./steps/load/read-bundles.js";
import { describeEdits, writePlan, type WriteOptions } from "./steps/write/write-plan.js";

export interface ValidateOptions extends BundleChoice, WriteOptions {
  readonly cwd?: string | undefined;
  /** Write the floor that each manifest needs. A floor is never lowered. */
  readonly fix?: boolean | undefined;
}

interface BundleValidation {
  readonly site: Site;
  readonly edits: readonly Edit[];
  readonly report: Report;
}

const NOT_MENDED = new Set<RequirementProblem["kind"]>([
  "unreadable-source",
  "floor-removed",
  "floor-deprecated",
]);

/** Checks manifests against what their sources use. It never judges the table's pins. */
export async function validate(options: ValidateOptions = {}): Promise<Report> {
  const { cwd, paths = [], key, fix, dryRun } = options;
  const own = await openSite(cwd);
  const namesManifests = paths.length > 0 && (key ?? own.config.manifests) !== undefined;
  const sites = namesManifests ? [own] : await openSites(options);
  // With no key to look under, paths choose among the manifests that would be checked anyway.
  const choice = namesManifests ? options : { ...options, paths: [] };
  const isChosen = namesManifests || paths.length === 0 ? undefined : underPaths(own, paths);
  let listed: Promise<Listing> | undefined;
  const listing = (): Promise<Listing> => (listed ??= listFiles(own.location));

  const validations = (
    await eachPackage(sites, async (site) => {
      const found = await readBundles(site, choice, listing);
      const bundles = isChosen
        ? found
            .map((each) => ({ ...each, manifests: each.manifests.filter(isChosen) }))
            .filter(({ manifests }) => manifests.length > 0)
        : found;
      return bundles.length > 0 ? validateSite(site, bundles, choice) : [];
    })
  ).flat();
  if (validations.length === 0) throw noManifestsError();
  if (fix)
    await writePlan(
      own.location,
      validations.flatMap(({ edits }) => edits),
      { dryRun },
    );
  return joinReports(
    validations.map(({ site }) => site),
    validations.map(({ report }) => report),
  );
}

function underPaths({ location }: Site, paths: readonly string[]): (manifest: Manifest) => boolean {
  const targets = paths.map((given) => {
    const path = resolve(location.cwd, given);
    if (!existsSync(path)) throw new InputError("there is no such file or folder.", given);
    return realpathSync.native(path);
  });
  return ({ source }) => targets.some((target) => isInside(pathFrom(target, source.path)));
}

async function validateSite(
  site: Site,
  bundles: readonly Bundles[],
  options: ValidateOptions,
): Promise<BundleValidation> {
  const { location } = site;
  const edits: Edit[] = [];
  const problems: RequirementProblem[] = [];
  for (const { floors, manifests } of bundles) {
    for (const manifest of manifests) {
      const edit = options.fix ? await raiseFloor(manifest, floors) : undefined;
      if (edit !== undefined) edits.push(edit);
      const found = judgeManifest(manifest, floors);
      problems.push(...found.filter(({ kind }) => edit === undefined || NOT_MENDED.has(kind)));
    }
  }

  const manifests = bundles.flatMap((each) => each.manifests);
  const findings = problems
    .filter(({ isNotice }) => !isNotice)
    .map((problem) => withSameArguments(describe(problem), options));
  const written = describeEdits(edits);
  const notices = [
    ...manifestNotices(manifests),
    ...bundles.flatMap((each) => (each.isThirdParty ? unreleasedNotices(each.manifests, each.floors) : [])),
    ...lockfileNotices(location, manifests, written.changes),
    ...problems.filter(({ isNotice }) => isNotice).map(describeNotice),
  ];
  const raised = `${options.dryRun ? "Would raise" : "Raised"} the floor of ${count(edits.length, "manifest")}. `;
  const checked = count(manifests.length, "manifest");
  const outcome =
    findings.length > 0 ? `${count(findings.length, "problem")} in ${checked}.` : `All holds: ${checked}.`;
  const summary = edits.length > 0 ? raised + outcome : outcome;
  const folder = pathFrom(location.root, location.cwd);
  return { site, edits, report: createReport({ findings, notices, written, summary, folder }) };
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
