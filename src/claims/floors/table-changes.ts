import { editsTo, type FileEdit, type LogRange } from "../../history/commit-log.js";
import type { OldFile } from "../../history/file-index.js";
import type { History } from "../../history/history.js";
import { WORK_TREE } from "../../rule/timeline.js";
import type { OldRow } from "./old-rows.js";
import { rowReader, rowsOf } from "./old-tables.js";
import type { Table } from "./read-table.js";

export interface TableChange {
  /** A commit id, or `WORK_TREE`. */
  readonly commit: string;
  readonly before: readonly OldRow[];
  readonly after: readonly OldRow[];
}

/** How the table changed, newest first: in the work tree, and in the commits of a range. */
export async function readTableChanges(
  history: History,
  table: Table,
  paths: readonly string[],
  range: LogRange,
): Promise<TableChange[]> {
  const [index, edits] = await Promise.all([
    history.index(paths, [history.head]),
    editsTo(history, paths, range),
  ]);
  // A commit that moves the table has its two sides under different paths.
  const byCommit = new Map<string, FileEdit>();
  for (const { commit, before, after } of edits) {
    const known = byCommit.get(commit);
    byCommit.set(commit, { commit, before: before ?? known?.before, after: after ?? known?.after });
  }
  const atHead = index.filesAt(history.head.commit);
  const files = [
    ...atHead,
    ...[...byCommit.values()].flatMap(({ before, after }) => [after ?? [], before ?? []].flat()),
  ];
  const contents = await history.read(files, await rowReader(paths));
  const rows = (file: OldFile | undefined): readonly OldRow[] => (file && contents(file)) ?? [];
  return [
    { commit: WORK_TREE, before: atHead.map(contents).find(Boolean) ?? [], after: rowsOf(table) },
    ...[...byCommit.values()].map(({ commit, before, after }) => ({
      commit,
      before: rows(before),
      after: rows(after),
    })),
  ];
}
