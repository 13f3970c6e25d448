import { comparePins } from "../../versions/semver-pins.js";
import type { TableFloor } from "../model.js";
import { sighting, type Proof, type Sighting } from "./proof.js";

export interface NearbyRelease {
  readonly version: string;
  readonly state: Sighting | "untagged";
  readonly isPin: boolean;
  readonly isExpected: boolean;
  /** Releases are left out between the row before and this one. */
  readonly afterGap: boolean;
}

/** The releases around a pin and around its right value, for a person to check a finding against. */
export function nearbyReleases(floor: TableFloor, proof: Proof, expected: string): NearbyRelease[] {
  const states = new Map<string, NearbyRelease["state"]>([
    [floor.since, "untagged"],
    [expected, "untagged"],
    ...proof.tags.map((tag) => [tag.version, sighting(floor, tag)] as const),
  ]);
  const versions = [...states.keys()].sort(comparePins);
  const centres = [versions.indexOf(floor.since), versions.indexOf(expected)];
  const isShown = (at: number): boolean => centres.some((centre) => Math.abs(centre - at) <= 1);
  return versions
    .map((version, at) => ({
      version,
      state: states.get(version) ?? "untagged",
      isPin: version === floor.since,
      isExpected: version === expected,
      afterGap: at > Math.min(...centres) && !isShown(at - 1),
    }))
    .filter((_row, at) => isShown(at));
}
