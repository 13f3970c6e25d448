import { outlivesRemoval } from "../../gate/removal.js";
import { readDependencyRange } from "./dependency-range.js";
import type { Manifest, RequirementProblem, UsedFloor } from "./model.js";

/** A bundle of this repository runs on this engine, so only a third party's may keep to the releases before a removal. */
export function judgeEnds(manifest: Manifest, used: readonly UsedFloor[]): RequirementProblem[] {
  const { key, declared, dependency, thirdParty } = manifest;
  const requirement =
    dependency && declared
      ? readDependencyRange(declared.text, dependency.engineVersion)?.requirement
      : declared?.requirement;
  return used.flatMap(({ name, use, deprecated, removed, removeBy }): RequirementProblem | [] => {
    const base = { floor: name, use, file: use.file, line: use.line };
    if (
      removed !== undefined &&
      (!thirdParty || outlivesRemoval(requirement, removed, thirdParty.engineVersion))
    )
      return { ...base, kind: "floor-removed", removed, key: thirdParty && key };
    if (deprecated === undefined) return [];
    return { ...base, kind: "floor-deprecated", deprecated, removed, removeBy, isNotice: true };
  });
}
