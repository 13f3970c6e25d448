import type { History } from "../../history/history.js";
import type { FloorFacts, TableFloor } from "../../rule/floors/model.js";
import { readPin } from "../../versions/versioning.js";
import type { ClaimQuery } from "../claim-query.js";
import { findDroppedRows, missingRows, sinceLastStable } from "./dropped-rows.js";
import { readOldTables } from "./old-tables.js";
import type { Table } from "./read-table.js";
import { namesToday, rowRenames } from "./row-renames.js";
import { stagesOfRows } from "./row-stages.js";
import { readTableChanges } from "./table-changes.js";

export type RowFacts = Pick<
  FloorFacts,
  "presence" | "hasTable" | "stageIn" | "likelyFormerNames" | "dropped"
>;

export const NO_ROWS: RowFacts = {
  presence: new Map(),
  hasTable: () => true,
  stageIn: () => "unreadable",
  likelyFormerNames: new Map(),
  dropped: [],
};

/** What the releases' own tables say of each floor, and of the rows that have gone. */
export async function traceRows(
  { location, cutting }: ClaimQuery,
  history: History,
  table: Table,
): Promise<RowFacts> {
  const { timeline } = history;
  const { floors } = table;
  const byRow = floors.filter(({ evidence }) => evidence === undefined);
  const needsAll = byRow.length > 0 || floors.some(({ deprecated }) => deprecated !== undefined);
  const latest = sinceLastStable(timeline, cutting);
  // Evidence tells the rest, so only a dropped row and a newer line's removal need a table.
  const few = timeline.readable.filter((release) => !release.isReached || latest.includes(release));
  const { tables, paths } = await readOldTables(location, history, table, needsAll ? undefined : few);
  const stages = stagesOfRows(floors, tables, timeline);

  // Reading the table's every change is slow, so it needs a sign of a rename.
  const today = new Set(floors.map(({ name }) => name));
  const missesItsPin = ({ name, since }: TableFloor): boolean => {
    const release = timeline.release(since);
    return (
      release !== undefined && stages.hasTable(release) && stages.presence.get(name)?.(release) === "lacks"
    );
  };
  const hasLostRow = [...new Set(tables.values())].some(
    (rows) => rows !== "unreadable" && rows.some(({ name = "" }) => !today.has(name)),
  );
  if (!hasLostRow && !byRow.some(missesItsPin)) return { ...NO_ROWS, ...stages };

  const changes = await readTableChanges(history, table, paths, { from: timeline.readable });
  const renames = rowRenames(changes, timeline.versions);
  const renamedAt = (commit: string): Map<string, string> => namesToday(renames, commit, timeline.facts);

  // A rename in two steps, with both names in the table for a while, can only be suspected.
  const likelyFormerNames = new Map<string, string>();
  for (const { name, since, keywords } of byRow.filter(missesItsPin)) {
    const rows = tables.get(timeline.release(since)?.commit);
    const twin =
      typeof rows !== "object" || keywords.length === 0
        ? undefined
        : rows.find(
            (row) =>
              row.keywords === keywords.join() &&
              readPin(row.since ?? "", timeline.versions) === since &&
              !today.has(row.name ?? name),
          );
    if (twin?.name !== undefined) likelyFormerNames.set(name, twin.name);
  }

  const [last] = latest;
  const renamed = last?.commit === undefined ? undefined : renamedAt(last.commit);
  const missing = missingRows(table, tables, latest, timeline).filter(
    ({ name = "" }) => !today.has(renamed?.get(name) ?? name),
  );
  return {
    ...stagesOfRows(floors, tables, timeline, renamedAt),
    likelyFormerNames,
    dropped: last && missing.length > 0 ? await findDroppedRows(location, history, table, missing, last) : [],
  };
}
