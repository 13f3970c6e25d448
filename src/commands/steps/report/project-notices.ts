import { manifestNotices } from "../../../reporters/manifest-notices.js";
import { count, listOf, STOPS_CUT } from "../../../reporters/report.js";
import type { TableFloor } from "../../../rule/floors/model.js";
import { isRemovedHere, pinsOf } from "../../../rule/floors/pins.js";
import { covers } from "../../../versions/coverage.js";
import type { LoadedProject } from "../load/load-project.js";

/** What limits a green verdict, or will stop a later cut. */
export function projectNotices(
  { obstacle, project, releases }: LoadedProject,
  floors: readonly TableFloor[],
  newest: string | undefined,
): string[] {
  const { evidenced, versions, timeline } = project;
  const notices: string[] = [];
  if (obstacle !== undefined) notices.push(`Not proven against git: ${obstacle.reason}.\n${obstacle.remedy}`);
  if (releases.changelogNotice !== undefined && floors.length > 0) notices.push(releases.changelogNotice);

  const unlisted = floors
    .flatMap(pinsOf)
    .flatMap(({ since, keywords }) =>
      keywords.length > 0 &&
      releases.tags.has(since) &&
      !releases.notes.has(since) &&
      !timeline.isElsewhere(since)
        ? since
        : [],
    );
  if (releases.changelog !== undefined && releases.changelogNotice === undefined && unlisted.length > 0) {
    const which = listOf(versions.ascending(new Set(unlisted)));
    notices.push(`${releases.changelog} has no notes for ${which}, so no keyword was checked there.`);
  }

  for (const floor of floors) {
    const isRemoved = isRemovedHere(floor, timeline);
    if (isRemoved && evidenced.has(floor.name))
      notices.push(
        `${floor.name} is marked as removed, but the work tree shows its evidence, so ${STOPS_CUT}.`,
      );
    if (floor.evidence === undefined || floor.held || isRemoved || evidenced.has(floor.name)) continue;
    if (!timeline.isElsewhere(floor.since) || (newest !== undefined && covers(floor, newest, versions)))
      notices.push(
        `The work tree does not show the evidence of ${floor.name}, so ${STOPS_CUT}.${timeline.has(floor.since) ? ` If the feature is gone, give its row removed: "next".` : ""}`,
      );
  }
  return [...notices, ...manifestNotices(project.manifests)];
}

export function baselineNotice({ project: { annotations } }: LoadedProject, judged: number): string[] {
  const { all = [], baseline } = annotations ?? {};
  if (baseline === undefined || all.length <= judged) return [];
  return [
    `The baseline leaves out ${count(all.length - judged, "annotation")} that ${baseline.version} already had.`,
  ];
}
