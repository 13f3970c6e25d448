import { uncommittedChanges } from "../io/git/file-changes.js";
import { diffTrees, type CommitPair } from "../io/git/tree-diffs.js";
import { isAtOrUnder } from "../io/read/location.js";
import { WORK_TREE } from "../rule/timeline.js";
import type { OldFile } from "./file-index.js";
import type { History } from "./history.js";
import { ON_DISK } from "./read-files.js";

export { SUBMODULE, SYMLINK } from "../io/git/tree-diffs.js";

/** A path that differs between two trees. A side is absent where nothing is at the path. */
export interface ChangedPath {
  readonly path: string;
  readonly before: OldFile | undefined;
  readonly after: OldFile | undefined;
}

/** Two commits, of which the newer may be `WORK_TREE`. */
export type Step = readonly [older: string, newer: string];

/**
 * What changed in each step, in the package's own folder unless the older commit has no such folder. `untracked` are
 * the files of the work tree that count, though git does not know them.
 */
export async function changesIn(
  history: History,
  steps: readonly Step[],
  untracked: readonly string[] = [],
): Promise<ChangedPath[][]> {
  const { repository, head, folder, isStaged } = history;
  const pairs = steps.map(([older, newer]): CommitPair => [older, newer === WORK_TREE ? head.commit : newer]);
  const byPath = steps.map(() => new Map<string, ChangedPath>());
  const fileOf = (path: string, blob: string | undefined): OldFile | undefined =>
    blob ? { path, blob } : undefined;
  const [uncommitted, inFolder] = await Promise.all([
    steps.some(([, newer]) => newer === WORK_TREE) ? uncommittedChanges(repository, isStaged) : [],
    folder === ""
      ? undefined
      : history.index(
          [folder],
          steps.map(([commit]) => ({ commit })),
        ),
    diffTrees(repository, {
      pairs,
      paths: undefined,
      visit: (pair, path, before, after) =>
        byPath[pair]?.set(path, { path, before: fileOf(path, before), after: fileOf(path, after) }),
    }),
  ]);
  return steps.map(([older, newer], at) => {
    const changes = byPath[at] ?? new Map<string, ChangedPath>();
    const edits = [...uncommitted, ...untracked.map((path) => ({ path, before: undefined, after: ON_DISK }))];
    for (const { path, before, after } of newer === WORK_TREE ? edits : []) {
      const known = changes.get(path) ?? { path, before: fileOf(path, before) };
      changes.set(path, { ...known, after: fileOf(path, isStaged ? after : after && ON_DISK) });
    }
    const scope = inFolder?.has(folder, older) ? folder : "";
    return [...changes.values()].filter(({ path }) => isAtOrUnder(path, scope));
  });
}
