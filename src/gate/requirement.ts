import minVersion from "semver/ranges/min-version.js";
import validRange from "semver/ranges/valid.js";
import { SEMVER } from "../versions/semver.js";
import { NEXT, readPin } from "../versions/versioning.js";

export interface Requirement {
  /** The lowest version of the range, or `next`. */
  readonly lowest: string;
  /** Absent for `>= next`. */
  readonly range?: string;
}

const LONGEST_REQUIREMENT = 1024;

/** Reads what a manifest asks of its engine. A range that no version satisfies is no requirement. */
export function readRequirement(text: string): Requirement | undefined {
  if (text.length > LONGEST_REQUIREMENT || text.trim() === "") return undefined;
  const bare = readPin(text.trim().replace(/^>=/, ""), SEMVER);
  if (bare === NEXT) return { lowest: NEXT };
  if (bare !== undefined) return { lowest: bare, range: `>=${bare}` };
  const lowest = validRange(text) === null ? null : minVersion(text);
  return lowest === null ? undefined : { lowest: lowest.version, range: text };
}

/** Whether a requirement's lowest version opts in to a feature. No requirement opts in to nothing. */
export function reaches(lowest: string | undefined, since: string): boolean {
  return lowest !== undefined && SEMVER.compare(lowest, since) >= 0;
}
