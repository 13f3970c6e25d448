import type { FloorFacts, Sighting, TableFloor } from "../../rule/floors/model.js";
import { WORK_TREE } from "../../rule/model.js";
import { readPin } from "../../versions/versioning.js";
import type { ClaimQuery, History } from "../claim-query.js";
import { readOldTables, type OldTable } from "./old-tables.js";
import type { Table } from "./read-table.js";
import { namesToday, rowRenames } from "./row-renames.js";
import { readTableChanges } from "./table-changes.js";

/** Which releases have each floor that has no evidence: those whose table has its row, and does not hold it. */
export async function traceRows(
  query: ClaimQuery,
  history: History,
  table: Table,
): Promise<Pick<FloorFacts, "sightings" | "likelyFormerNames">> {
  const floors = table.floors.filter(({ evidence }) => evidence === undefined);
  if (floors.length === 0) return { sightings: new Map(), likelyFormerNames: new Map() };
  const { repository, commits } = history;
  const { versions } = query.releases;
  const { tables, paths } = await readOldTables(query, history, table);
  const { sightings, strangers } = sight(floors, tables, () => undefined);

  // Reading the table's every change is slow, so it needs a sign of a rename.
  const today = new Set(table.floors.map(({ name }) => name));
  const columns = new Map(commits.map(({ version }, column) => [version, column]));
  const missesItsPin = ({ name, since }: TableFloor): boolean =>
    sightings.get(name)?.[columns.get(since) ?? -1] === "lacks";
  if ([...strangers].every((name) => today.has(name)) && !floors.some(missesItsPin))
    return { sightings, likelyFormerNames: new Map() };

  const tips = commits.flatMap(({ commit }) => (commit === WORK_TREE ? [] : commit));
  const renames = rowRenames(await readTableChanges(repository, table, paths, tips), versions);
  const renamedAt = (column: number): Map<string, string> =>
    namesToday(renames, commits[column]?.commit ?? WORK_TREE, history);

  // A rename in two steps, with both names in the table for a while, can only be suspected.
  const likelyFormerNames = new Map<string, string>();
  for (const { name, since, keywords } of floors.filter(missesItsPin)) {
    const rows = tables[columns.get(since) ?? -1];
    const twin =
      typeof rows !== "object" || keywords.length === 0
        ? undefined
        : rows.find(
            (row) =>
              row.keywords === keywords.join() &&
              readPin(row.since ?? "", versions) === since &&
              !today.has(row.name ?? name),
          );
    if (twin?.name !== undefined) likelyFormerNames.set(name, twin.name);
  }
  return {
    sightings: renames.length > 0 ? sight(floors, tables, renamedAt).sightings : sightings,
    likelyFormerNames,
  };
}

function sight(
  floors: readonly TableFloor[],
  tables: readonly OldTable[],
  renamedAt: (column: number) => ReadonlyMap<string, string> | undefined,
): { sightings: Map<string, Sighting[]>; strangers: Set<string> } {
  const absent = tables.map((rows): Sighting => {
    if (typeof rows === "string") return rows;
    return rows.some(({ name }) => name === undefined) ? "unknown" : "lacks";
  });
  const sightings = new Map(floors.map(({ name }) => [name, absent.slice()]));
  const strangers = new Set<string>();
  for (const [column, rows] of tables.entries()) {
    if (typeof rows === "string") continue;
    const renamed = renamedAt(column);
    for (const { name = "", held } of rows) {
      const seen = sightings.get(renamed?.get(name) ?? name);
      if (seen === undefined) strangers.add(name);
      else seen[column] = held ? "lacks" : "carries";
    }
  }
  return { sightings, strangers };
}
