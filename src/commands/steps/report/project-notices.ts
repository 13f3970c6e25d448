import { notice } from "../../../reporters/catalogue/notices.js";
import type { Notice } from "../../../reporters/notice.js";
import { manifestNotices } from "../../../reporters/manifest-notices.js";
import type { TableFloor } from "../../../rule/floors/model.js";
import { isRemovedHere, pinsOf } from "../../../rule/floors/pins.js";
import { covers } from "../../../versions/coverage.js";
import type { LoadedProject } from "../load/load-project.js";

/** What limits a green verdict, or will stop a later cut. */
export function projectNotices(
  { obstacle, project, releases }: LoadedProject,
  floors: readonly TableFloor[],
  newest: string | undefined,
): Notice[] {
  const { evidenced, versions, timeline } = project;
  const notices: Notice[] = [];
  if (obstacle !== undefined) notices.push(notice("not-proven", obstacle));
  if (releases.changelogNotice !== undefined && floors.length > 0)
    notices.push(notice("changelog-unread", { text: releases.changelogNotice }));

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
    const { changelog } = releases;
    notices.push(notice("notes-missing", { changelog, versions: versions.ascending(new Set(unlisted)) }));
  }

  for (const floor of floors) {
    const isRemoved = isRemovedHere(floor, timeline);
    if (isRemoved && evidenced.has(floor.name))
      notices.push(notice("evidence-remains", { floor: floor.name }));
    if (floor.evidence === undefined || floor.held || isRemoved || evidenced.has(floor.name)) continue;
    if (!timeline.isElsewhere(floor.since) || (newest !== undefined && covers(floor, newest, versions)))
      notices.push(notice("evidence-absent", { floor: floor.name, isReleased: timeline.has(floor.since) }));
  }
  return [...notices, ...manifestNotices(project.manifests)];
}

export function baselineNotice({ project: { annotations } }: LoadedProject, judged: number): Notice[] {
  const { all = [], baseline } = annotations ?? {};
  if (baseline === undefined || all.length <= judged) return [];
  return [notice("baseline", { version: baseline.version, total: all.length - judged })];
}
