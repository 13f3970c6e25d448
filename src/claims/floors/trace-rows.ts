import type { History } from "../../history/history.js";
import type { Folders } from "../../io/read/location.js";
import type { FloorFacts, TableFloor } from "../../rule/floors/model.js";
import type { Presence, State } from "../../rule/presence.js";
import { WORK_TREE } from "../../rule/timeline.js";
import { readPin } from "../../versions/versioning.js";
import { readOldTables, type OldTables } from "./old-tables.js";
import type { Table } from "./read-table.js";
import { namesToday, rowRenames } from "./row-renames.js";
import { readTableChanges } from "./table-changes.js";

export type RowFacts = Pick<FloorFacts, "presence" | "hasTable" | "likelyFormerNames">;

export const NO_ROWS: RowFacts = { presence: new Map(), hasTable: () => true, likelyFormerNames: new Map() };

/** Which releases have each floor that has no evidence: those whose table has its row, and does not hold it. */
export async function traceRows(folders: Folders, history: History, table: Table): Promise<RowFacts> {
  const floors = table.floors.filter(({ evidence }) => evidence === undefined);
  if (floors.length === 0) return NO_ROWS;
  const { timeline } = history;
  const { tables, paths } = await readOldTables(folders, history, table);
  const hasTable: RowFacts["hasTable"] = ({ commit }) => tables.has(commit);
  const presence = presenceOfRows(floors, tables, () => undefined);

  // Reading the table's every change is slow, so it needs a sign of a rename.
  const today = new Set(table.floors.map(({ name }) => name));
  const missesItsPin = ({ name, since }: TableFloor): boolean => {
    const release = timeline.release(since);
    return release !== undefined && hasTable(release) && presence.get(name)?.(release) === "lacks";
  };
  const hasLostRow = [...new Set(tables.values())].some(
    (rows) => rows !== "unreadable" && rows.some(({ name = "" }) => !today.has(name)),
  );
  if (!hasLostRow && !floors.some(missesItsPin)) return { presence, hasTable, likelyFormerNames: new Map() };

  const changes = await readTableChanges(history, table, paths, { from: timeline.readable });
  const renames = rowRenames(changes, timeline.versions);

  // A rename in two steps, with both names in the table for a while, can only be suspected.
  const likelyFormerNames = new Map<string, string>();
  for (const { name, since, keywords } of floors.filter(missesItsPin)) {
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
  return {
    presence: presenceOfRows(floors, tables, (commit) => namesToday(renames, commit, timeline.facts)),
    hasTable,
    likelyFormerNames,
  };
}

function presenceOfRows(
  floors: readonly TableFloor[],
  tables: OldTables["tables"],
  renamedAt: (commit: string) => ReadonlyMap<string, string> | undefined,
): Map<string, Presence> {
  const places = new Map([...tables.keys()].map((commit, place) => [commit, place]));
  const absent = [...tables.values()].map((rows): State =>
    rows === "unreadable" || rows.some(({ name }) => name === undefined) ? "unreadable" : "lacks",
  );
  const states = new Map(floors.map(({ name }) => [name, absent.slice()]));
  for (const [place, [commit = WORK_TREE, rows]] of [...tables].entries()) {
    const renamed = renamedAt(commit);
    for (const { name = "", held } of rows === "unreadable" ? [] : rows) {
      const seen = states.get(renamed?.get(name) ?? name);
      if (seen !== undefined) seen[place] = held ? "lacks" : "carries";
    }
  }
  return new Map(
    [...states].map(([name, seen]): [string, Presence] => [
      name,
      ({ commit }) => (commit === undefined ? "unreadable" : (seen[places.get(commit) ?? -1] ?? "lacks")),
    ]),
  );
}
