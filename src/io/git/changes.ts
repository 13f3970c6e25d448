import { fetchMissing } from "./objects.js";
import type { Repository } from "./repository.js";
import { records, runGit } from "./run.js";
import { rootTrees } from "./trees.js";

/** Takes the place of a blob's id for a file that must be read from the work tree. */
export const ON_DISK = "on disk";

/** A regular file that differs between two trees. A side is absent where there is no such file. */
export interface Change {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

const RAW = ["-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules"];

/** What changed in each pair of commits, from one git process. No file's content is needed. */
export async function changesBetween(
  repository: Repository,
  pairs: readonly (readonly [newer: string, older: string])[],
): Promise<Change[][]> {
  if (repository.promisor !== undefined)
    await fetchMissing(repository, await rootTrees(repository, [...new Set(pairs.flat())]));
  const input = pairs.map((pair) => pair.join(" "));
  return parseRaw(
    await runGit(repository.root, ["diff-tree", "--stdin", "--always", "-r", ...RAW], { input }),
  );
}

/** The tracked files that may differ from HEAD's. */
export async function uncommittedChanges({ root, head }: Repository): Promise<Change[]> {
  if (head === undefined) return [];
  const [changes = []] = parseRaw(`${head}\0${await runGit(root, ["diff-index", ...RAW, head, "--"])}`);
  return changes.map((change) => ({ ...change, after: change.after && ON_DISK }));
}

function parseRaw(output: string): Change[][] {
  const diffs: Change[][] = [];
  const fields = records(output, "\0").values();
  for (const field of fields) {
    if (!field.startsWith(":")) {
      diffs.push([]);
      continue;
    }
    const [oldMode, newMode, before, after] = field.split(" ");
    diffs.at(-1)?.push({
      path: fields.next().value ?? "",
      before: oldMode?.startsWith(":100") ? before : undefined,
      after: newMode?.startsWith("100") ? after : undefined,
    });
  }
  return diffs;
}
