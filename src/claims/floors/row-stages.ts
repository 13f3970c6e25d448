import type { FloorFacts, RowStage, TableFloor } from "../../rule/floors/model.js";
import type { Presence, State } from "../../rule/presence.js";
import { WORK_TREE, type Release, type Timeline } from "../../rule/timeline.js";
import { readPin } from "../../versions/versioning.js";
import type { OldRow } from "./old-rows.js";
import type { OldTables } from "./old-tables.js";

const STATES: Readonly<Record<RowStage, State>> = {
  absent: "lacks",
  held: "lacks",
  live: "carries",
  deprecated: "carries",
  removed: "lacks",
  unreadable: "unreadable",
};

/** What each release's table says of each floor. For a floor with no evidence, that is also its presence. */
export function stagesOfRows(
  floors: readonly TableFloor[],
  tables: OldTables["tables"],
  timeline: Timeline,
  renamedAt?: (commit: string) => ReadonlyMap<string, string>,
): Pick<FloorFacts, "presence" | "hasTable" | "stageIn"> {
  const places = new Map([...tables.keys()].map((commit, place) => [commit, place]));
  const absent = [...tables.values()].map((rows): OldRow | RowStage =>
    rows === "unreadable" || rows.some(({ name }) => name === undefined) ? "unreadable" : "absent",
  );
  const byName = new Map(floors.map(({ name }) => [name, absent.slice()]));
  for (const [place, [commit = WORK_TREE, rows]] of [...tables].entries()) {
    const renamed = renamedAt?.(commit);
    for (const row of rows === "unreadable" ? [] : rows) {
      const { name = "" } = row;
      const seen = byName.get(renamed?.get(name) ?? name);
      if (seen !== undefined) seen[place] = row;
    }
  }

  function stageAmong(seen: readonly (OldRow | RowStage)[] | undefined, release: Release): RowStage {
    if (release.commit === undefined) return "unreadable";
    const row = seen?.[places.get(release.commit) ?? -1] ?? "absent";
    return typeof row === "string" ? row : stageOf(row, release, timeline);
  }
  const presence = floors.flatMap(({ name, evidence }): [string, Presence][] => {
    const seen = byName.get(name);
    return evidence === undefined ? [[name, (release) => STATES[stageAmong(seen, release)]]] : [];
  });
  return {
    presence: new Map(presence),
    hasTable: ({ commit }) => tables.has(commit),
    stageIn: (name, release) => stageAmong(byName.get(name), release),
  };
}

export function stageOf(row: OldRow, release: Release, timeline: Timeline): RowStage {
  if (row.held) return "held";
  if (hasHappened(row.removed, release, timeline)) return "removed";
  return hasHappened(row.deprecated, release, timeline) ? "deprecated" : "live";
}

/** A table ships with its code, so even a pending end has happened in it. One that names a newer line's release has not. */
function hasHappened(written: string | undefined, release: Release, timeline: Timeline): boolean {
  if (written === undefined) return false;
  const named = timeline.release(readPin(written, timeline.versions) ?? "");
  if (named === undefined || timeline.versions.compare(named.version, release.version) <= 0) return true;
  return release.commit !== WORK_TREE && timeline.facts.leadsTo(release, named);
}
