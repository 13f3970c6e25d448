import { fetchMissing } from "./objects.js";
import { parseRawDiffs, RAW, type Change } from "./raw-diff.js";
import type { Repository } from "./repository.js";
import { runGit } from "./run.js";
import { rootTrees } from "./trees.js";

/** Takes the place of a blob's id for a file that must be read from the work tree. */
export const ON_DISK = "on disk";

const DIFF = [...RAW, "--no-renames", "--ignore-submodules"];

/** What changed in each pair of commits, from one git process. No file's content is needed. */
export async function changesBetween(
  repository: Repository,
  pairs: readonly (readonly [newer: string, older: string])[],
): Promise<Change[][]> {
  if (repository.promisor !== undefined)
    await fetchMissing(repository, await rootTrees(repository, [...new Set(pairs.flat())]));
  const input = pairs.map((pair) => pair.join(" "));
  const output = await runGit(repository.root, ["diff-tree", "--stdin", "--always", "-r", ...DIFF], {
    input,
  });
  return parseRawDiffs(output).map(({ changes }) => changes);
}

/** The tracked files that may differ from HEAD's. */
export async function uncommittedChanges({ root, head }: Repository): Promise<Change[]> {
  if (head === undefined) return [];
  const [diff] = parseRawDiffs(await runGit(root, ["diff-index", ...DIFF, head, "--"]));
  return (diff?.changes ?? []).map((change) => ({ ...change, after: change.after && ON_DISK }));
}
