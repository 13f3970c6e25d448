import minVersion from "semver/ranges/min-version.js";
import validRange from "semver/ranges/valid.js";
import { NEXT, readPin } from "../versions/semver-pins.js";

export interface Requirement {
  /** The lowest version of the range, or `next`. */
  readonly floor: string;
  /** Absent for `>= next`. */
  readonly range?: string;
}

const LONGEST_REQUIREMENT = 1024;

/** Reads what a manifest asks of its engine. A range that no version satisfies is no requirement. */
export function readRequirement(text: string): Requirement | undefined {
  if (text.length > LONGEST_REQUIREMENT || text.trim() === "") return undefined;
  const bare = readPin(text.trim().replace(/^>=/, ""));
  if (bare === NEXT) return { floor: NEXT };
  if (bare !== undefined) return { floor: bare, range: `>=${bare}` };
  const lowest = validRange(text) === null ? null : minVersion(text);
  return lowest === null ? undefined : { floor: lowest.version, range: text };
}
