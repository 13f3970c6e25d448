import type { History } from "../../history/history.js";
import { isInside, rootPath, type Location } from "../../io/read/location.js";
import type { DroppedRow } from "../../rule/floors/model.js";
import { WORK_TREE, type Release, type Timeline } from "../../rule/timeline.js";
import { evidenceFiles, evidenceInWorkTree } from "./evidence.js";
import type { OldRow } from "./old-rows.js";
import type { OldTables } from "./old-tables.js";
import type { Table } from "./read-table.js";
import { stageOf } from "./row-stages.js";
import { traceEvidence } from "./trace-evidence.js";

/** This line's last stable release, and what has gone out since. One that is being made is not the last yet. */
export function sinceLastStable(timeline: Timeline, cutting: string | undefined): Release[] {
  const line = timeline.line.filter(({ version, commit }) => version !== cutting && commit !== WORK_TREE);
  const last = line.findLastIndex(
    ({ version }) => timeline.versions.isStable(version) && version !== timeline.facts.untagged,
  );
  return last === -1 ? [] : line.slice(last);
}

/** The rows with evidence that were live in the first of these releases, and that today's table does not name. */
export function missingRows(
  { floors }: Table,
  tables: OldTables["tables"],
  releases: readonly Release[],
  timeline: Timeline,
): OldRow[] {
  const rowsIn = (release: Release | undefined): readonly OldRow[] => {
    const rows = release?.commit === undefined ? undefined : tables.get(release.commit);
    return typeof rows === "object" ? rows : [];
  };
  const accounted = new Set<string | undefined>([undefined, ...floors.map(({ name }) => name)]);
  for (const release of releases)
    for (const row of rowsIn(release))
      if (stageOf(row, release, timeline) === "removed") accounted.add(row.name);
  return rowsIn(releases[0]).filter(({ name, held, evidence }) => evidence && !held && !accounted.has(name));
}

/** Those of the rows whose evidence the release shows, and the work tree does not. */
export async function findDroppedRows(
  location: Location,
  history: History,
  { source }: Table,
  rows: readonly OldRow[],
  release: Release,
): Promise<DroppedRow[]> {
  const isFile = (file: string): boolean => {
    const path = rootPath(location, file.replaceAll("\\", "/"));
    return path !== "" && isInside(path);
  };
  const candidates = rows.flatMap(({ name = "", evidence }) =>
    evidence?.files.every(isFile) ? { name, evidence, at: { source, start: 0 } } : [],
  );
  const { evidenced } = await evidenceInWorkTree(location, evidenceFiles(location, candidates));
  const gone = candidates.filter(({ name }) => !evidenced.has(name));
  const presence = await traceEvidence(history, evidenceFiles(location, gone), evidenced);
  return gone.flatMap(({ name, evidence }) =>
    presence.get(name)?.(release) === "carries"
      ? { name, evidence, release: release.version, file: source.file }
      : [],
  );
}
