import { mismatchOf, pendingPins, type Build } from "../../gate/admission.js";
import { readPins } from "../../gate/read-pins.js";
import { firstLacking, optsIn } from "../../gate/requirement.js";
import { errorAt } from "../../io/syntax/source.js";
import { highestFloor } from "../../versions/coverage.js";
import { SEMVER } from "../../versions/semver.js";
import type { TableFloor } from "../floors/model.js";
import { placeOf } from "../problem.js";
import { lineRequirement } from "./line-requirement.js";
import type { Manifest, RequirementProblem, Use } from "./model.js";
import { raisedRequirement } from "./move-requirement.js";

export type UsedFloor = TableFloor & { readonly use: Use };

/** The floors as the gate reads them, whatever the project's own spelling. */
export function inSemver(floors: Iterable<TableFloor>): TableFloor[] {
  return Array.from(floors, (floor) => ({
    ...floor,
    ...readPins(floor.name, floor, (reason) => errorAt(floor.at.source, floor.at.start, reason)),
  }));
}

export function usedFloors({ uses }: Manifest, floors: readonly TableFloor[]): UsedFloor[] {
  const useOf = new Map(uses.map((use) => [use.floor, use]));
  return floors.flatMap((floor) => {
    const use = useOf.get(floor.name);
    return use === undefined ? [] : [{ ...floor, use }];
  });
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
  const unreadable = manifest.unreadable.map((source): RequirementProblem => ({
    kind: "unreadable-source",
    ...source,
  }));
  const used = usedFloors(manifest, floors);
  const problem = floorProblem(manifest, used) ?? (build && admissionProblem(manifest, used, build));
  return problem === undefined ? unreadable : [problem, ...unreadable];
}

function floorProblem(
  { source, key, declared }: Manifest,
  used: readonly UsedFloor[],
): RequirementProblem | undefined {
  const requirement = declared?.requirement;
  if (declared !== undefined && requirement === undefined)
    return { kind: "invalid-requirement", key, ...placeOf(declared.at) };
  const needed = highestFloor(
    used.filter((floor) => !optsIn(requirement, floor)),
    SEMVER,
  );
  if (needed === undefined) return undefined;
  const known = { key, use: needed.use, floor: needed.name, expected: needed.since };
  if (declared === undefined || requirement === undefined)
    return { kind: "floor-missing", ...known, file: source.file, line: 1 };
  return {
    kind: "floor-too-low",
    ...known,
    ...placeOf(declared.at),
    lacking: firstLacking(requirement, needed) ?? requirement.lowest,
    backports: needed.backports,
    canMove: raisedRequirement(declared.text, used) !== undefined,
  };
}

function admissionProblem(
  { key, declared }: Manifest,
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
  };
}
