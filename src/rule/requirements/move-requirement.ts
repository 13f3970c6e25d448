import satisfies from "semver/functions/satisfies.js";
import { optsIn, readRequirement } from "../../gate/requirement.js";
import { highestFloor, type Coverage } from "../../versions/coverage.js";
import { SEMVER } from "../../versions/semver.js";
import { NEXT, readPin } from "../../versions/versioning.js";

const VERSION_IN_RANGE = /next|\d+\.\d+(?:\.\d+(?:-[\w.-]+)?)?(?![\w.])/gi;
const BEYOND_ANY_RELEASE = "999999.0.0";

/** The same requirement with another lowest version. Returns undefined when that would lose the range's upper bound. */
export function moveRequirement(text: string, lowest: string): string | undefined {
  const old = readRequirement(text);
  if (old === undefined) return undefined;
  const isOpen = old.range === undefined || satisfies(BEYOND_ANY_RELEASE, old.range);
  if (lowest === NEXT && !isOpen) return undefined;
  const alternatives = text.split("||").map((alternative) => alternative.trim());
  const narrowed = alternatives.flatMap((alternative) => {
    if (lowest !== NEXT && satisfies(lowest, alternative, { includePrerelease: true }))
      return `>=${lowest} ${alternative}`;
    return readRequirement(`>=${lowest === NEXT ? BEYOND_ANY_RELEASE : lowest} ${alternative}`)
      ? alternative
      : [];
  });
  return [
    text.replace(VERSION_IN_RANGE, (version) => (readPin(version, SEMVER) === old.lowest ? lowest : version)),
    isOpen && (alternatives.length === 1 || lowest === NEXT) ? `>= ${lowest}` : "",
    narrowed.join(" || "),
  ].find((candidate) => readRequirement(candidate)?.lowest === lowest);
}

/** The requirement, raised to a `since` so that it opts in to every floor. Returns undefined if it does, or cannot. */
export function raisedRequirement(text: string, needed: readonly Coverage[]): string | undefined {
  const requirement = readRequirement(text);
  const unmet = highestFloor(
    needed.filter((floor) => !optsIn(requirement, floor)),
    SEMVER,
  );
  const raised = unmet && moveRequirement(text, unmet.since);
  if (raised === undefined) return undefined;
  // Raising it may leave the line of another floor's backport.
  const moved = readRequirement(raised);
  return needed.every((floor) => optsIn(moved, floor)) ? raised : raisedRequirement(raised, needed);
}
