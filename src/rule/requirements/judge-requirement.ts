import { reaches } from "../../gate/requirement.js";
import { highestFloor } from "../../versions/coverage.js";
import { SEMVER } from "../../versions/semver.js";
import type { TableFloor } from "../floors/model.js";
import { placeOf } from "../problem.js";
import type { Manifest, RequirementProblem, Use } from "./model.js";
import { moveRequirement } from "./move-requirement.js";

/** The use whose floor has the highest pin. */
export function neededBy(
  uses: readonly Use[],
  floors: readonly TableFloor[],
): (Use & { since: string }) | undefined {
  const useOf = new Map(uses.map((use) => [use.floor, use]));
  const used = floors.flatMap(({ name, since }) => {
    const use = useOf.get(name);
    return use === undefined ? [] : [{ ...use, since }];
  });
  return highestFloor(used, SEMVER);
}

export function judgeManifest(manifest: Manifest, floors: readonly TableFloor[]): RequirementProblem[] {
  const unreadable = manifest.unreadable.map((source): RequirementProblem => ({
    kind: "unreadable-source",
    ...source,
  }));
  const problem = judgeRequirement(manifest, floors);
  return problem === undefined ? unreadable : [problem, ...unreadable];
}

function judgeRequirement(
  { source, key, declared, uses }: Manifest,
  floors: readonly TableFloor[],
): RequirementProblem | undefined {
  if (declared !== undefined && declared.lowest === undefined)
    return { kind: "invalid-requirement", key, ...placeOf(declared.at) };
  const use = neededBy(uses, floors);
  if (use === undefined || reaches(declared?.lowest, use.since)) return undefined;
  const known = { key, use, floor: use.floor, expected: use.since };
  if (declared?.lowest === undefined) return { kind: "floor-missing", ...known, file: source.file, line: 1 };
  const canMove = moveRequirement(declared.text, use.since) !== undefined;
  return { kind: "floor-too-low", ...known, ...placeOf(declared.at), lowest: declared.lowest, canMove };
}
