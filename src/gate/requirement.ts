import satisfies from "semver/functions/satisfies.js";
import aboveRange from "semver/ranges/gtr.js";
import minVersion from "semver/ranges/min-version.js";
import validRange from "semver/ranges/valid.js";
import { covers, lineDepth, type Coverage } from "../versions/coverage.js";
import { SEMVER } from "../versions/semver.js";
import { NEXT, readPin } from "../versions/versioning.js";

export interface Requirement {
  /** The lowest version of the range, or `next`. */
  readonly lowest: string;
  /** Absent for `>= next`. */
  readonly range?: string;
}

const LONGEST_REQUIREMENT = 1024;

/** Reads what a manifest asks of its engine. Returns undefined for a range that no version satisfies. */
export function readRequirement(text: string): Requirement | undefined {
  if (text.length > LONGEST_REQUIREMENT || text.trim() === "") return undefined;
  const bare = readPin(text.trim().replace(/^>=/, ""), SEMVER);
  if (bare === NEXT) return { lowest: NEXT };
  if (bare !== undefined) return { lowest: bare, range: `>=${bare}` };
  if (validRange(text) === null) return undefined;
  const [lowest] = SEMVER.ascending(lowerBounds(text));
  return lowest === undefined ? undefined : { lowest, range: text };
}

/** Whether every release in the range has the feature. No requirement opts in to nothing. */
export function optsIn(requirement: Requirement | undefined, floor: Coverage): boolean {
  return requirement !== undefined && firstLacking(requirement, floor) === undefined;
}

/** The lowest version in the range that the floor does not cover. */
export function firstLacking({ lowest, range }: Requirement, floor: Coverage): string | undefined {
  if (range === undefined || SEMVER.compare(lowest, floor.since) >= 0) return undefined;
  // A stretch of versions that lack the feature starts where an alternative of the range starts, or a line ends.
  const lineEnds = floor.backports.map(lineAfter).flatMap((version) => [`${version}-0`, version]);
  const starts = [...lowerBounds(range), ...lineEnds.filter((version) => satisfies(version, range))];
  return SEMVER.ascending(starts).find((version) => !covers(floor, version, SEMVER));
}

/** Whether every version in the range is below this one. */
export function endsBelow(range: string, version: string): boolean {
  return range
    .split("||")
    .every((alternative) => aboveRange(version, alternative, { includePrerelease: true }));
}

function lowerBounds(range: string): string[] {
  return range.split("||").flatMap((alternative) => minVersion(alternative)?.version ?? []);
}

function lineAfter(backport: string): string {
  const [major, minor] = SEMVER.numbers(backport).map(Number) as [number, number];
  return lineDepth(backport, SEMVER) === 1 ? `${major + 1}.0.0` : `${major}.${minor + 1}.0`;
}
