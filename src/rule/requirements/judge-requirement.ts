import { mismatchOf, pendingPins, type Build } from "../../gate/admission.js";
import { readGatePins } from "../../gate/read-pins.js";
import { unmetUse } from "../../gate/upload/judge-uses.js";
import { errorAt } from "../../io/syntax/source.js";
import type { TableFloor } from "../floors/model.js";
import { placeOf } from "../problem.js";
import { judgeDependency } from "./judge-dependency.js";
import { judgeEnds } from "./judge-ends.js";
import { lineRequirement } from "./line-requirement.js";
import type { Manifest, RequirementProblem, UsedFloor } from "./model.js";
import { raisedRequirement } from "./move-requirement.js";

/** The floors as the gate reads them, whatever the project's own spelling. */
export function inSemver(floors: Iterable<TableFloor>): TableFloor[] {
  return Array.from(floors, (floor) => ({
    ...floor,
    ...readGatePins(floor.name, floor, (reason) => errorAt(floor.at.source, floor.at.start, reason)),
    held: floor.held,
  }));
}

function usedFloors({ uses }: Manifest, floors: readonly TableFloor[]): UsedFloor[] {
  const useOf = new Map(uses.map((use) => [use.floor, use]));
  return floors.flatMap((floor) => {
    const use = useOf.get(floor.name);
    return use === undefined ? [] : [{ ...floor, use }];
  });
}

/** The floors that a requirement must reach. No higher range mends the use of a removed one. */
export function neededFloors(manifest: Manifest, floors: readonly TableFloor[]): UsedFloor[] {
  const used = usedFloors(manifest, floors);
  const gone = new Set(judgeEnds(manifest, used).flatMap(({ floor, isNotice }) => (isNotice ? [] : floor)));
  return used.filter(({ name }) => !gone.has(name));
}

/** `newest` is the release that the table's pins are pending from, which a bumped `version` is ahead of. */
export function buildOf(version: string, newest: string, floors: readonly TableFloor[]): Build {
  return {
    version,
    pending: pendingPins(
      floors.filter(({ held }) => !held),
      newest,
    ),
  };
}

/** Takes floors in semver. With a `build`, it also checks that this build admits the manifest. */
export function judgeManifest(
  manifest: Manifest,
  floors: readonly TableFloor[],
  build?: Build,
): RequirementProblem[] {
  const { dependency, isInferred } = manifest;
  const unreadable = manifest.unreadable.map((source): RequirementProblem => ({
    kind: "unreadable-source",
    isNotice: isInferred,
    ...source,
  }));
  const ends = judgeEnds(manifest, usedFloors(manifest, floors));
  const used = neededFloors(manifest, floors);
  const problems = dependency ? judgeDependency(manifest, dependency, used) : floorProblem(manifest, used);
  const asksAdmission = problems.length === 0 && build !== undefined && !isInferred;
  const refusal = asksAdmission ? admissionProblem(manifest, used, build) : undefined;
  return [...ends, ...problems, ...(refusal ? [refusal] : []), ...unreadable];
}

function floorProblem({ source, key, declared }: Manifest, used: readonly UsedFloor[]): RequirementProblem[] {
  if (declared !== undefined && declared.requirement === undefined)
    return [{ kind: "invalid-requirement", key, ...placeOf(declared.at) }];
  const unmet = unmetUse(declared?.requirement, used);
  if (unmet === undefined) return [];
  const { use, name, since, backports } = unmet.used;
  const known = { key, use, floor: name, expected: since };
  if (declared === undefined || unmet.code === "floor-missing")
    return [{ kind: "floor-missing", ...known, file: source.file, line: 1 }];
  const canMove = raisedRequirement(declared.text, used) !== undefined;
  return [
    { kind: "floor-too-low", ...known, ...placeOf(declared.at), lacking: unmet.lacking, backports, canMove },
  ];
}

function admissionProblem(
  { key, declared, dependency }: Manifest,
  used: readonly UsedFloor[],
  build: Build,
): RequirementProblem | undefined {
  // A bundle that uses a held floor has to say ">= next", and is meant to be refused until the hold ends.
  if (declared?.requirement === undefined || used.some(({ held }) => held)) return undefined;
  const mismatch = mismatchOf(declared.requirement, build);
  if (mismatch === undefined) return undefined;
  return {
    kind: "not-admitted",
    key,
    ...placeOf(declared.at),
    written: declared.text,
    build: build.version,
    mismatch,
    asksForNext: declared.requirement.range === undefined,
    suggestion: lineRequirement(used, build.version, declared.text),
    isDependency: dependency !== undefined,
  };
}
