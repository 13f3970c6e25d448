import { highestFloor, type Coverage } from "../../versions/coverage.js";
import { SEMVER } from "../../versions/semver.js";
import { outlivesRemoval } from "../removal.js";
import { firstLacking, optsIn, type Requirement } from "../requirement.js";

export type UseProblem<Used> =
  | { readonly code: "floor-removed" | "floor-missing"; readonly used: Used }
  /** `lacking` is the lowest version in the range that lacks the feature. */
  | { readonly code: "floor-too-low"; readonly used: Used; readonly lacking: string };

/** What is wrong with a requirement, given the floors that its bundle uses and the version of the judging build. */
export function judgeUses<Used extends Coverage & { readonly removed?: string | undefined }>(
  requirement: Requirement | undefined,
  uses: readonly Used[],
  version: string | undefined,
): UseProblem<Used> | undefined {
  // This comes first, since no higher floor would mend it.
  const gone = uses.find(({ removed }) => outlivesRemoval(requirement, removed, version));
  if (gone !== undefined) return { code: "floor-removed", used: gone };
  const used = highestFloor(
    uses.filter((floor) => !optsIn(requirement, floor)),
    SEMVER,
  );
  if (used === undefined) return undefined;
  if (requirement === undefined) return { code: "floor-missing", used };
  return { code: "floor-too-low", used, lacking: firstLacking(requirement, used) ?? requirement.lowest };
}
