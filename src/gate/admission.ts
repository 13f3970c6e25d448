import satisfies from "semver/functions/satisfies.js";
import { covers, type Coverage } from "../versions/coverage.js";
import { SEMVER } from "../versions/semver.js";
import { NEXT } from "../versions/versioning.js";
import type { GatePins } from "./read-pins.js";
import { endsBelow, type Requirement } from "./requirement.js";

export interface Build {
  readonly version: string;
  /** The pins of the features that it has ahead of their release. */
  readonly pending: readonly string[];
  /** A canary's own `0.0.0-…`, for which `version` stands in. */
  readonly snapshot?: string;
}

export type Mismatch = "requires-newer-engine" | "unsupported-engine";

const WITH_PRERELEASES = { includePrerelease: true };

/** A build that is known by its version alone. Returns undefined unless that is semver. */
export function readBuild(written: unknown): Build | undefined {
  const version = typeof written === "string" ? SEMVER.read(written) : undefined;
  return version === undefined ? undefined : { version, pending: [] };
}

/** The build that this table shipped in. A canary's number says nothing, so it counts as the table's highest pin. */
export function ownBuild(written: unknown, floors: readonly GatePins[]): Build | undefined {
  const own = readBuild(written)?.version;
  if (own === undefined) return undefined;
  const pins = floors.flatMap(({ since, backports, deprecated = NEXT, removed = NEXT }) =>
    [since, ...backports, deprecated, removed].filter((pin) => pin !== NEXT),
  );
  const standIn = own.startsWith("0.0.0-") ? SEMVER.ascending(pins).at(-1) : undefined;
  const version = standIn ?? own;
  const unheld = floors.filter(({ held }) => !held);
  return { version, pending: pendingPins(unheld, version), ...(standIn !== undefined && { snapshot: own }) };
}

/** For each floor that does not cover this version yet, the pin that it will reach first. */
export function pendingPins(unheld: readonly Coverage[], version: string): string[] {
  return unheld
    .filter((floor) => !covers(floor, version, SEMVER))
    .map(({ since, backports }) => backports.find((pin) => SEMVER.compare(pin, version) > 0) ?? since);
}

/** Why a build cannot run a bundle. Returns undefined when it can. */
export function mismatchOf(
  { lowest, range }: Requirement,
  { version, pending, snapshot }: Build,
): Mismatch | undefined {
  if (range === undefined) return pending.length > 0 ? undefined : "requires-newer-engine";
  if (lowest === snapshot) return undefined;
  const reaches = (pin: string): boolean => pin !== NEXT && SEMVER.compare(pin, lowest) >= 0;
  if ([version, ...pending].some((pin) => reaches(pin) && satisfies(pin, range, WITH_PRERELEASES)))
    return undefined;
  return reaches(version) && endsBelow(range, version) ? "unsupported-engine" : "requires-newer-engine";
}
