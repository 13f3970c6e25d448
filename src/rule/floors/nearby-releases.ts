import { shareNumbers } from "../../versions/coverage.js";
import { NEXT } from "../../versions/versioning.js";
import type { Project } from "../model.js";
import type { NearbyRelease } from "../problem.js";
import type { Track, TrackState } from "./track.js";

interface Focus {
  readonly pin: string;
  readonly expected: string | undefined;
  readonly others: readonly string[];
}

/** The releases around a pin and around its right value, for a person to check a problem against. */
export function nearbyReleases(
  { releases, states }: Track,
  { pin, expected, others }: Focus,
  project: Project,
): NearbyRelease[] {
  const { versions } = project;
  const rows: { version: string; state: TrackState; commit?: string | undefined }[] = releases.map(
    ({ version, commit }, at) => ({ version, commit, state: states[at] ?? "untagged" }),
  );
  const wanted = [pin, expected ?? pin, ...others];
  for (const version of wanted) {
    if (rows.some((row) => row.version === version)) continue;
    const above = rows.findIndex((row) => versions.compare(row.version, version) > 0);
    rows.splice(above === -1 ? rows.length : above, 0, { version, state: "untagged" });
  }
  const centres = wanted.map((version) => rows.findIndex((row) => row.version === version));
  const isShown = (at: number): boolean => centres.some((centre) => Math.abs(centre - at) <= 1);
  const shown = rows.flatMap((row, at) =>
    isShown(at) ? { ...row, afterGap: at > Math.min(...centres) && !isShown(at - 1) } : [],
  );

  const read = shown.flatMap(({ version, commit }) => (commit === undefined ? [] : { version, commit }));
  const splits = read.flatMap((row, at) => {
    const next = read[at + 1];
    return next && !project.timeline.facts.isAncestor(row.commit, next.commit)
      ? [[row.version, next.version] as const]
      : [];
  });
  const depth = splits.some(([lower, higher]) => shareNumbers(lower, higher, 1, versions)) ? 2 : 1;
  const lineOf = (version: string): string | undefined =>
    splits.length === 0 || version === NEXT
      ? undefined
      : `${versions.numbers(version).slice(0, depth).join(".")}.x`;
  return shown.map(({ version, state, afterGap }) => ({
    version,
    state,
    afterGap,
    line: lineOf(version),
    isPin: version === pin,
    isExpected: version === expected,
  }));
}
