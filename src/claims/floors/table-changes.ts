import { mapBlobs } from "../../io/git/blobs.js";
import { changesTo } from "../../io/git/file-changes.js";
import type { Repository } from "../../io/git/repository.js";
import { findPaths } from "../../io/git/trees.js";
import { LIMITS } from "../../io/limits.js";
import { WORK_TREE } from "../../rule/model.js";
import type { OldRow } from "./old-rows.js";
import { revisionReaders, rowsOf } from "./old-tables.js";
import type { Table } from "./read-table.js";

export interface TableChange {
  /** A commit id, or `WORK_TREE`. */
  readonly commit: string;
  readonly before: readonly OldRow[];
  readonly after: readonly OldRow[];
}

/** How the table changed, newest first: in the work tree, and in HEAD's history together with `revisions`. */
export async function readTableChanges(
  repository: Repository,
  table: Table,
  paths: readonly string[],
  revisions: readonly string[],
): Promise<TableChange[]> {
  const { head } = repository;
  if (head === undefined) return [];
  const [atHead, changes] = await Promise.all([
    findPaths(repository, [head], paths),
    changesTo(repository, [head, ...revisions], paths),
  ]);
  const blobs = new Map(atHead.filter(({ isFile }) => isFile).map(({ id, path }) => [id, path]));
  const [committed] = blobs.keys();
  // A commit that moves the table has its two sides under different paths.
  const sidesOf = new Map<string, Partial<Record<"before" | "after", string | undefined>>>();
  for (const { commit, path, before, after } of changes) {
    for (const id of [after, before]) if (id !== undefined) blobs.set(id, path);
    const known = sidesOf.get(commit);
    sidesOf.set(commit, { before: before ?? known?.before, after: after ?? known?.after });
  }
  const rowsIn = await mapBlobs(repository, blobs, LIMITS.parsedBytes, await revisionReaders(paths));
  const rows = (id = ""): readonly OldRow[] => rowsIn.get(id) ?? [];
  return [
    { commit: WORK_TREE, before: rows(committed), after: rowsOf(table) },
    ...[...sidesOf].map(([commit, { before, after }]) => ({
      commit,
      before: rows(before),
      after: rows(after),
    })),
  ];
}
