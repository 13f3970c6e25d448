import type { Versioning } from "../../versions/versioning.js";
import type { NearbyRelease } from "../problem.js";
import type { TableFloor } from "./model.js";
import { sighting, type Proof } from "./proof.js";

/** The releases around a pin and around its right value, for a person to check a finding against. */
export function nearbyReleases(
  floor: TableFloor,
  proof: Proof,
  expected: string,
  order: Versioning,
): NearbyRelease[] {
  const states = new Map<string, NearbyRelease["state"]>([
    [floor.since, "untagged"],
    [expected, "untagged"],
    ...proof.tags.map((tag) => [tag.version, sighting(floor, tag)] as const),
  ]);
  const versions = [...states.keys()].sort((a, b) => order.compare(a, b));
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
