import { WORK_TREE, type Ancestry } from "../../rule/timeline.js";
import { NEXT, readPin, type Versioning } from "../../versions/versioning.js";
import type { OldRow } from "./old-rows.js";
import type { TableChange } from "./table-changes.js";

export interface RowRename {
  readonly commit: string;
  readonly from: string;
  readonly to: string;
}

/** A row was renamed when its old name went as a new one came, with the same pin, or stamped in the same commit. Newest first. */
export function rowRenames(changes: readonly TableChange[], versions: Versioning): RowRename[] {
  const pinOf = ({ since }: OldRow): string | undefined => since && readPin(since, versions);
  const onlyIn = (rows: readonly OldRow[], others: readonly OldRow[]): OldRow[] => {
    const names = new Set(others.map(({ name }) => name));
    return rows.filter(({ name }) => name !== undefined && !names.has(name));
  };
  return changes.flatMap(({ commit, before, after }) => {
    const gone = onlyIn(before, after);
    return (gone.length > 0 ? onlyIn(after, before) : []).flatMap((row) => {
      const hasSamePin = (old: OldRow): boolean => pinOf(old) === pinOf(row) && old.held === row.held;
      const isStamped = (old: OldRow): boolean =>
        pinOf(old) === NEXT && row.keywords !== "" && old.keywords === row.keywords;
      const at = gone.some(hasSamePin) ? gone.findIndex(hasSamePin) : gone.findIndex(isStamped);
      const [old] = at === -1 ? [] : gone.splice(at, 1);
      return old?.name === undefined || row.name === undefined
        ? []
        : { commit, from: old.name, to: row.name };
    });
  });
}

/** For the rows of a commit's table, the names that they have in the work tree. */
export function namesToday(
  renames: readonly RowRename[],
  commit: string,
  { isAncestor }: Ancestry,
): Map<string, string> {
  const names = new Map<string, string>();
  const rename = (from: string, to: string): void => {
    const known = [...names].find(([, current]) => current === from)?.[0];
    // Otherwise `from` is a newer row that took a name which had become free.
    if (known !== undefined || !names.has(from)) names.set(known ?? from, to);
  };
  const isIn = (tip: string, made: string): boolean =>
    made === WORK_TREE ? tip === WORK_TREE : isAncestor(made, tip);
  for (const made of renames)
    if (isIn(commit, made.commit) && !isIn(WORK_TREE, made.commit)) rename(made.to, made.from);
  for (const made of renames.toReversed())
    if (!isIn(commit, made.commit) && isIn(WORK_TREE, made.commit)) rename(made.from, made.to);
  return names;
}
