import satisfies from "semver/functions/satisfies.js";
import { NEXT, readPin } from "../../versions/semver-pins.js";
import { readRequirement } from "../../gate/requirement.js";

const VERSION_IN_RANGE = /next|\d+\.\d+(?:\.\d+(?:-[\w.-]+)?)?(?![\w.])/gi;
const BEYOND_ANY_RELEASE = "999999.0.0";

/** The same requirement with another floor. Gives nothing when that would lose the range's upper bound. */
export function moveRequirement(text: string, floor: string): string | undefined {
  const old = readRequirement(text);
  if (old === undefined) return undefined;
  const isOpen = old.range === undefined || satisfies(BEYOND_ANY_RELEASE, old.range);
  if (floor === NEXT && !isOpen) return undefined;
  const alternatives = text.split("||").map((alternative) => alternative.trim());
  const narrowed = alternatives.flatMap((alternative) => {
    if (floor !== NEXT && satisfies(floor, alternative, { includePrerelease: true }))
      return `>=${floor} ${alternative}`;
    return readRequirement(`>=${floor === NEXT ? BEYOND_ANY_RELEASE : floor} ${alternative}`)
      ? alternative
      : [];
  });
  return [
    text.replace(VERSION_IN_RANGE, (version) => (readPin(version) === old.floor ? floor : version)),
    isOpen && (alternatives.length === 1 || floor === NEXT) ? `>= ${floor}` : "",
    narrowed.join(" || "),
  ].find((candidate) => readRequirement(candidate)?.floor === floor);
}
