import { editedText } from "../edit/apply-edits.js";
import { insertEntries } from "../edit/insert.js";
import type { Data } from "../edit/render.js";
import { reaches } from "../gate/pin.js";
import { InputError } from "../input-error.js";
import { dataSyntaxOf } from "../project/bundle-uses.js";
import { chooseManifests } from "../project/choose-manifests.js";
import { CONFIG_FILE, readConfig } from "../project/config.js";
import { followKey, parseManifest, readManifests } from "../project/manifests.js";
import { noTableError, readTable } from "../project/table.js";
import { openWorkspace, pathFrom } from "../project/workspace.js";
import { count, EMPTY_REPORT, type Report } from "../report/report.js";
import { judgeManifest, neededBy } from "../rule/judge-manifests.js";
import type { Edit, Manifest, TableFloor } from "../rule/model.js";
import { requirementEdit } from "../rule/moves.js";
import { carryOut, type WriteOptions } from "./carry-out.js";
import { manifestNotices } from "./notices.js";

export interface ValidateOptions extends WriteOptions {
  readonly cwd?: string | undefined;
  /** Manifests, or folders that hold them. By default the config's. */
  readonly paths?: readonly string[] | undefined;
  /** Write the floor that each manifest needs. A floor is never lowered. */
  readonly fix?: boolean | undefined;
}

/** Holds manifests against what their sources use. */
export async function validate({ cwd, paths = [], fix, dryRun }: ValidateOptions = {}): Promise<Report> {
  const workspace = openWorkspace(cwd);
  const config = await readConfig(workspace);
  const table = await readTable(workspace, config);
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
  for (const choice of await chooseManifests(workspace, config.manifests, paths)) {
    for (const manifest of await readManifests({ ...choice, key, table }))
      byPath.set(manifest.source.path, manifest);
  }
  const manifests = [...byPath.values()];
  const fixes = await Promise.all(
    manifests.map(async (manifest) => (fix ? raiseFloor(manifest, floors) : undefined)),
  );
  const edits = fixes.filter((edit) => edit !== undefined);
  const { changes, diff } = fix ? await carryOut(workspace, edits, { dryRun }) : EMPTY_REPORT;
  const findings = manifests.flatMap((manifest, index) =>
    judgeManifest(manifest, floors).filter(
      ({ code }) => fixes[index] === undefined || code === "unreadable-source",
    ),
  );

  const raised =
    edits.length > 0
      ? `${dryRun ? "Would raise" : "Raised"} the floor of ${count(edits.length, "manifest")}. `
      : "";
  const checked = count(manifests.length, "manifest");
  return {
    ...EMPTY_REPORT,
    ok: findings.length === 0,
    findings,
    changes,
    diff,
    notices: manifestNotices(manifests),
    summary:
      raised +
      (findings.length > 0
        ? `${count(findings.length, "problem")} in ${checked}.`
        : `All holds: ${checked}.`),
    folder: pathFrom(workspace.root, workspace.cwd),
  };
}

async function raiseFloor(
  { source, key, declared, uses }: Manifest,
  floors: readonly TableFloor[],
): Promise<Edit | undefined> {
  const needed = neededBy(uses, floors);
  if (needed === undefined || reaches(declared?.floor, needed.since)) return undefined;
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
