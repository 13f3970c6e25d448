import SemVer from "semver/classes/semver.js";
import valid from "semver/functions/valid.js";
import { NEXT, type Versioning } from "./versioning.js";

const stableOf = (version: string): string => version.split("-", 1)[0] ?? version;

/** Reads `v1.5.0` and `1.5` as `1.5.0`. The gate always uses this scheme. */
export const SEMVER: Versioning = {
  name: "semver",
  read(text) {
    const bare = text.trim().replace(/^v(?=\d)/i, "");
    return valid(/^\d+\.\d+$/.test(bare) ? `${bare}.0` : bare) ?? undefined;
  },
  compare(left, right) {
    if (left === NEXT || right === NEXT) return Number(left === NEXT) - Number(right === NEXT);
    return new SemVer(left).compare(right);
  },
  // Parses each version once, where a plain sort would parse it at every comparison.
  ascending: (versions) =>
    Array.from(versions, (version) => new SemVer(version))
      .sort((left, right) => left.compareMain(right) || left.comparePre(right))
      .map(({ version }) => version),
  isStable: (version) => !version.includes("-"),
  isDevelopment: (version) => /^0\.0\.0-|-SNAPSHOT$|-dev(?:el(?:opment)?)?$/.test(version),
  stableOf,
  numbers: (version) => stableOf(version).split("."),
  nextMinor: (after) => new SemVer(after ?? "0.0.0").inc("minor").version,
};
