import { join } from "node:path";
import { commitFiles, headMessage } from "../../../io/git/commit-files.js";
import { GitError } from "../../../io/git/run.js";
import { InputError } from "../../../io/input-error.js";
import { pathFrom, type Folders } from "../../../io/read/location.js";
import { putBack, type FileWrite } from "../../../io/write/write-files.js";
import type { PlannedCut } from "./cut-project.js";
import { readUncommitted } from "./uncommitted-stamps.js";

const MESSAGE = "chore: stamp the release's pins";
const SKIP_CI = "[skip ci]";

/** A commit of stamps alone, for release tools that commit the bump before the cut can run. */
export interface StampCommit {
  readonly folders: Folders;
  readonly cuts: readonly PlannedCut[];
  /** From the top of the repository. */
  readonly paths: readonly string[];
}

/** Throws, before anything is written, where the commit would take more than the stamps. */
export async function planCommit(folders: Folders, cuts: readonly PlannedCut[]): Promise<StampCommit> {
  const { root } = folders;
  const paths = new Set(cuts.flatMap(({ edits }) => edits.map(({ at }) => pathFrom(root, at.source.path))));
  if (cuts.some(({ loaded }) => loaded.repository?.head === undefined))
    throw new InputError("--commit needs a git repository that has a commit. Nothing was written.");
  for (const [path, { hasStamps, hasOtherChanges }] of await readUncommitted(root, cuts)) {
    if (hasStamps) paths.add(path);
    if (hasOtherChanges && paths.has(path)) {
      throw errorIn(
        folders,
        path,
        "this file has uncommitted changes, and --commit commits nothing but stamps. Commit or stash them, and run this again. Nothing was written.",
      );
    }
  }
  return { folders, cuts, paths: [...paths] };
}

/** Returns only when HEAD has every stamp. */
export async function commitStamps(
  { folders, cuts, paths }: StampCommit,
  writes: readonly FileWrite[],
): Promise<void> {
  const { root } = folders;
  try {
    // CI reads only the last commit's message, which was the bump's until now.
    const skipsCi = (await headMessage(root)).includes(SKIP_CI);
    await commitFiles(root, paths, skipsCi ? `${MESSAGE}\n\n${SKIP_CI}` : MESSAGE);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const stuck = putBack(writes);
    const left = stuck.length === 0 ? "Nothing was changed." : `The stamps are still in ${stuck.join(", ")}.`;
    throw new InputError(
      `git did not commit the stamps:\n${error.message}\n${left} Mend that, and run this again before you tag.`,
    );
  }
  for (const [path, { hasStamps }] of await readUncommitted(root, cuts))
    if (hasStamps)
      throw errorIn(
        folders,
        path,
        "a git hook kept this file's stamps out of the commit. Commit them before you tag.",
      );
}

function errorIn({ cwd, root }: Folders, path: string, reason: string): InputError {
  return new InputError(reason, pathFrom(cwd, join(root, path)));
}
