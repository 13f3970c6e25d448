import type { NearbyRelease } from "../problem.js";
import type { ReleaseLine } from "./release-line.js";

/** The releases that a person needs to look at to check a finding, in order. */
export function evidenceRows(
  line: ReleaseLine,
  { lacking, carrying, named, expected }: Shown,
): NearbyRelease[] | undefined {
  const { versions, main } = line.facts;
  const states = new Map<string, NearbyRelease["state"]>();
  for (const version of lacking) if (version !== undefined) states.set(version, "lacks");
  for (const version of carrying) if (version !== undefined) states.set(version, "carries");
  const shown = versions.ascending(states.keys());
  const rows = shown.map((version, row): NearbyRelease => ({
    version,
    state: states.get(version) ?? "unknown",
    noun: "annotation",
    isPin: version === named,
    isExpected: version === expected,
    afterGap: row > 0 && main.indexOf(version) - main.indexOf(shown[row - 1] ?? "") > 1,
  }));
  return rows.length > 0 ? rows : undefined;
}

interface Shown {
  readonly lacking: readonly (string | undefined)[];
  readonly carrying: readonly (string | undefined)[];
  /** The release that the annotation names. */
  readonly named?: string | undefined;
  readonly expected: string | undefined;
}
