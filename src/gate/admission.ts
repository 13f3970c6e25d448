import satisfies from "semver/functions/satisfies.js";
import aboveRange from "semver/ranges/gtr.js";
import { covers, type Coverage } from "../versions/coverage.js";
import { SEMVER } from "../versions/semver.js";
import { NEXT } from "../versions/versioning.js";
import type { Requirement } from "./requirement.js";

export interface Build {
  readonly version: string;
  /** The pins of the features that it has ahead of their release. */
  readonly pending: readonly string[];
}

export type Mismatch = "requires-newer-engine" | "unsupported-engine";

const WITH_PRERELEASES = { includePrerelease: true };

/** For each floor that does not cover this version yet, the pin that it will reach first. */
export function pendingPins(unheld: readonly Coverage[], version: string): string[] {
  return unheld
    .filter((floor) => !covers(floor, version, SEMVER))
    .map(({ since, backports }) => backports.find((pin) => SEMVER.compare(pin, version) > 0) ?? since);
}

/** Why a build cannot run a bundle. Returns undefined when it can. */
export function mismatchOf(
  { lowest, range }: Requirement,
  { version, pending }: Build,
): Mismatch | undefined {
  if (range === undefined) return pending.length > 0 ? undefined : "requires-newer-engine";
  const reaches = (pin: string): boolean => pin !== NEXT && SEMVER.compare(pin, lowest) >= 0;
  if ([version, ...pending].some((pin) => reaches(pin) && satisfies(pin, range, WITH_PRERELEASES)))
    return undefined;
  const isAbove = (alternative: string): boolean => aboveRange(version, alternative, WITH_PRERELEASES);
  return reaches(version) && range.split("||").every(isAbove)
    ? "unsupported-engine"
    : "requires-newer-engine";
}
