import { editedText } from "../../io/write/apply-edits.js";
import { replaceValue, type Edit } from "../../io/write/edit.js";
import { insertEntries } from "../../io/write/insert.js";
import type { Data } from "../../io/write/render.js";
import type { TableFloor } from "../../rule/floors/model.js";
import { raisedDependency } from "../../rule/requirements/judge-dependency.js";
import { neededFloors } from "../../rule/requirements/judge-requirement.js";
import type { Manifest } from "../../rule/requirements/model.js";
import { raisedRequirement } from "../../rule/requirements/move-requirement.js";
import { highestFloor } from "../../versions/coverage.js";
import { SEMVER } from "../../versions/semver.js";
import { dataSyntaxOf } from "./bundle-uses.js";
import { followKey, parseManifest } from "./read-manifests.js";

/** The edit that gives a manifest the floor that it needs. Returns undefined where none is needed or possible. */
export async function raiseFloor(
  manifest: Manifest,
  floors: readonly TableFloor[],
): Promise<Edit | undefined> {
  const { source, key, declared, dependency } = manifest;
  const used = neededFloors(manifest, floors);
  if (declared !== undefined) {
    const text = dependency
      ? raisedDependency(declared.text, dependency, used)
      : raisedRequirement(declared.text, used);
    return text === undefined ? undefined : replaceValue(declared.at, text);
  }
  const needed = highestFloor(used, SEMVER);
  if (needed === undefined) return undefined;

  // A dependency on a floor that is still pending starts open, and the engine's cut raises it.
  const requirement = dependency ? (raisedDependency("*", dependency, used) ?? "*") : `>= ${needed.since}`;
  const { node, missing } = followKey(await parseManifest(source), key.split("."));
  const [first = key, ...deeper] = missing;
  const value = deeper.reduceRight<Data>((inner, step) => ({ [step]: inner }), requirement);
  const edit = insertEntries({ source, syntax: dataSyntaxOf(source.file) }, node, { [first]: value });
  // A layout that the insertion did not foresee must fail here, before it reaches the file.
  await parseManifest({ ...source, text: editedText({ source, edits: [edit] }) });
  return { ...edit, to: requirement };
}
