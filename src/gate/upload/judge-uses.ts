import { highestFloor, type Coverage } from "../../versions/coverage.js";
import { SEMVER } from "../../versions/semver.js";
import { outlivesRemoval } from "../removal.js";
import { firstLacking, optsIn, type Requirement } from "../requirement.js";

export type UseProblem<Used> = UnmetUse<Used> | { readonly code: "floor-removed"; readonly used: Used };

type UnmetUse<Used> =
  | { readonly code: "floor-missing"; readonly used: Used }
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
  return gone === undefined ? unmetUse(requirement, uses) : { code: "floor-removed", used: gone };
}

/** The highest of these floors that the requirement does not opt in to. */
export function unmetUse<Used extends Coverage>(
  requirement: Requirement | undefined,
  uses: readonly Used[],
): UnmetUse<Used> | undefined {
  const used = highestFloor(
    uses.filter((floor) => !optsIn(requirement, floor)),
    SEMVER,
  );
  if (used === undefined) return undefined;
  if (requirement === undefined) return { code: "floor-missing", used };
  return { code: "floor-too-low", used, lacking: firstLacking(requirement, used) ?? requirement.lowest };
}
