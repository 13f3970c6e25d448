import { uncommittedChanges } from "../io/git/file-changes.js";
import { diffTrees } from "../io/git/tree-diffs.js";
import { isAtOrUnder } from "../io/read/location.js";
import { WORK_TREE } from "../rule/timeline.js";
import { fileOf, type ChangedPath } from "./file-index.js";
import type { History } from "./history.js";
import { ON_DISK } from "./read-files.js";

export { SUBMODULE, SYMLINK } from "../io/git/tree-diffs.js";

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
  const [uncommitted, inFolder, committed] = await Promise.all([
    steps.some(([, newer]) => newer === WORK_TREE) ? uncommittedChanges(repository, isStaged) : [],
    folder === ""
      ? undefined
      : history.index(
          [folder],
          steps.map(([commit]) => ({ commit })),
        ),
    committedChanges(
      history,
      steps.map(([older, newer]) => [older, newer === WORK_TREE ? head.commit : newer]),
    ),
  ]);
  const edits = [...uncommitted, ...untracked.map((path) => ({ path, before: undefined, after: ON_DISK }))];
  function withEdits(changes: readonly ChangedPath[]): ChangedPath[] {
    const byPath = new Map(changes.map((change) => [change.path, change]));
    for (const { path, before, after } of edits) {
      const known = byPath.get(path) ?? { path, before: fileOf(path, before) };
      byPath.set(path, { ...known, after: fileOf(path, isStaged ? after : after && ON_DISK) });
    }
    return [...byPath.values()];
  }
  return steps.map(([older, newer], at) => {
    const changes = newer === WORK_TREE ? withEdits(committed[at]!) : committed[at]!;
    return inFolder?.has(folder, older) ? changes.filter(({ path }) => isAtOrUnder(path, folder)) : changes;
  });
}

/** Git is asked only about the steps that no index has. */
async function committedChanges(history: History, steps: readonly Step[]): Promise<ChangedPath[][]> {
  const whole = await history.wholeIndex;
  const known = steps.map((step) => whole?.changes(...step));
  const all = known.map((changes) => changes ?? []);
  const asked = [...known.keys()].filter((at) => known[at] === undefined);
  await diffTrees(history.repository, {
    pairs: asked.map((at) => steps[at]!),
    paths: undefined,
    visit: (pair, path, before, after) =>
      all[asked[pair]!]?.push({ path, before: fileOf(path, before), after: fileOf(path, after) }),
  });
  return all;
}
