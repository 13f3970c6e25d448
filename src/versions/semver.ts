import SemVer from "semver/classes/semver.js";
import valid from "semver/functions/valid.js";
import { NEXT, type Versioning } from "./versioning.js";

const stableOf = (version: string): string => version.split("-", 1)[0] ?? version;

/** Nearly every version. A long history has thousands, so they are read and sorted without the library. */
const PLAIN = /^(0|[1-9]\d{0,2})\.(0|[1-9]\d{0,5})\.(0|[1-9]\d{0,5})$/;

/** Orders versions by their numbers. NaN where those are too large for it. */
function sortKey(version: string): number {
  const match = PLAIN.exec(version) ?? PLAIN.exec(stableOf(version));
  return match === null ? Number.NaN : Number(match[1]) * 1e12 + Number(match[2]) * 1e6 + Number(match[3]);
}

/** Reads `v1.5.0` and `1.5` as `1.5.0`. The gate always uses this scheme. */
export const SEMVER: Versioning = {
  name: "semver",
  read(text) {
    if (PLAIN.test(text)) return text;
    const bare = text.trim().replace(/^v(?=\d)/i, "");
    return valid(/^\d+\.\d+$/.test(bare) ? `${bare}.0` : bare) ?? undefined;
  },
  compare(left, right) {
    if (left === NEXT || right === NEXT) return Number(left === NEXT) - Number(right === NEXT);
    return Math.sign(sortKey(left) - sortKey(right)) || new SemVer(left).compare(right);
  },
  ascending(versions) {
    const list = [...versions];
    const keys = Float64Array.from(list, sortKey);
    return Array.from(list.keys())
      .sort((left, right) => keys[left]! - keys[right]! || SEMVER.compare(list[left]!, list[right]!))
      .map((at) => list[at]!);
  },
  isStable: (version) => !version.includes("-"),
  isDevelopment: (version) => /^0\.0\.0-|-SNAPSHOT$|-dev(?:el(?:opment)?)?$/.test(version),
  stableOf,
  numbers: (version) => stableOf(version).split("."),
  nextMinor: (after) => new SemVer(after ?? "0.0.0").inc("minor").version,
};
