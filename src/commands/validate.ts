import { noTableError, readTable } from "../claims/floors/read-table.js";
import { dataSyntaxOf } from "../claims/requirements/bundle-uses.js";
import { chooseManifests } from "../claims/requirements/choose-manifests.js";
import { followKey, parseManifest, readManifests } from "../claims/requirements/read-manifests.js";
import { reaches } from "../gate/requirement.js";
import { CONFIG_FILE, readConfig } from "../io/config/read-config.js";
import { InputError } from "../io/input-error.js";
import { locateProject, pathFrom } from "../io/read/location.js";
import { editedText } from "../io/write/apply-edits.js";
import type { Edit } from "../io/write/edit.js";
import { insertEntries } from "../io/write/insert.js";
import type { Data } from "../io/write/render.js";
import { manifestNotices } from "../reporters/manifest-notices.js";
import { describe } from "../reporters/catalogue/index.js";
import { count, createReport, type Report } from "../reporters/report.js";
import type { TableFloor } from "../rule/floors/model.js";
import { judgeManifest, neededBy } from "../rule/requirements/judge-requirement.js";
import type { Manifest } from "../rule/requirements/model.js";
import { requirementEdit } from "../rule/requirements/requirement-rule.js";
import { writePlan, type WriteOptions } from "./steps/write-plan.js";

export interface ValidateOptions extends WriteOptions {
  readonly cwd?: string | undefined;
  /** Manifests, or folders that hold them. By default the config's. */
  readonly paths?: readonly string[] | undefined;
  /** Write the floor that each manifest needs. A floor is never lowered. */
  readonly fix?: boolean | undefined;
}

/** Holds manifests against what their sources use. */
export async function validate({ cwd, paths = [], fix, dryRun }: ValidateOptions = {}): Promise<Report> {
  const location = locateProject(cwd);
  const config = await readConfig(location);
  const table = await readTable(location, config);
  if (table === undefined) throw noTableError();
  if (config.manifests === undefined) {
    const example = `"manifests": { "files": ["bots/*/manifest.yaml"], "key": "requires.acme" }`;
    throw new InputError(
      `validate needs to know your manifests. Add this to ${CONFIG_FILE}, with your own names: ${example}`,
    );
  }
  const { floors } = table;
  if (floors.every(({ detect }) => detect === undefined)) {
    throw new InputError(
      `no floor has "detect", so there is nothing to look for in a bundle.`,
      table.source.file,
    );
  }

  const { key } = config.manifests;
  const byPath = new Map<string, Manifest>();
  for (const choice of await chooseManifests(location, config.manifests, paths)) {
    for (const manifest of await readManifests({ ...choice, key, table }))
      byPath.set(manifest.source.path, manifest);
  }
  const manifests = [...byPath.values()];
  const fixes = await Promise.all(
    manifests.map(async (manifest) => (fix ? raiseFloor(manifest, floors) : undefined)),
  );
  const edits = fixes.filter((edit) => edit !== undefined);
  const written = fix ? await writePlan(location, edits, { dryRun }) : undefined;
  const findings = manifests.flatMap((manifest, index) =>
    judgeManifest(manifest, floors)
      .filter(({ kind }) => fixes[index] === undefined || kind === "unreadable-source")
      .map(describe),
  );

  const raised =
    edits.length > 0
      ? `${dryRun ? "Would raise" : "Raised"} the floor of ${count(edits.length, "manifest")}. `
      : "";
  const checked = count(manifests.length, "manifest");
  return createReport({
    findings,
    written,
    notices: manifestNotices(manifests),
    summary:
      raised +
      (findings.length > 0
        ? `${count(findings.length, "problem")} in ${checked}.`
        : `All holds: ${checked}.`),
    folder: pathFrom(location.root, location.cwd),
  });
}

async function raiseFloor(
  { source, key, declared, uses }: Manifest,
  floors: readonly TableFloor[],
): Promise<Edit | undefined> {
  const needed = neededBy(uses, floors);
  if (needed === undefined || reaches(declared?.lowest, needed.since)) return undefined;
  if (declared !== undefined) return requirementEdit(declared, needed.since);

  const requirement = `>= ${needed.since}`;
  const { node, missing } = followKey(await parseManifest(source), key.split("."));
  const [first = key, ...deeper] = missing;
  const value = deeper.reduceRight<Data>((inner, step) => ({ [step]: inner }), requirement);
  const edit = insertEntries({ source, syntax: dataSyntaxOf(source.file) }, node, { [first]: value });
  // A layout that the insertion did not foresee must fail here, before it reaches the file.
  await parseManifest({ ...source, text: editedText({ source, edits: [edit] }) });
  return { ...edit, to: requirement };
}
