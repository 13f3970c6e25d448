import { createHash } from "node:crypto";
import { fetchMissing } from "./objects.js";
import type { Repository } from "./repository.js";
import { runGit } from "./run.js";

/** From the tree at `place` on, a path is this blob, or is no file. */
export interface PathState {
  readonly path: string;
  readonly place: number;
  readonly blob: string | undefined;
}

/**
 * What each path was in each of a series of trees, from one git process. Only the changes are kept, so its size does
 * not grow with the files that stay the same.
 */
export async function readFileHistory(
  repository: Repository,
  trees: readonly string[],
  keep: (path: string) => boolean,
): Promise<Map<string, PathState[]>> {
  await fetchMissing(repository, trees);
  const empty = createHash(trees[0]?.length === 64 ? "sha256" : "sha1")
    .update("tree 0\0")
    .digest("hex");
  const history = new Map<string, PathState[]>();
  let place = -1;
  let rest: Buffer = Buffer.alloc(0);

  // Each pair's line is echoed, and then each change is ":mode mode id id status\0path\0".
  function take(chunk: Buffer): void {
    const output = Buffer.concat([rest, chunk]);
    let at = 0;
    while (at < output.length) {
      const isChange = output[at] === 0x3a;
      const headEnd = output.indexOf(isChange ? 0 : 0x0a, at);
      const end = isChange && headEnd !== -1 ? output.indexOf(0, headEnd + 1) : headEnd;
      if (end === -1) break;
      const path = isChange ? output.toString("utf8", headEnd + 1, end) : undefined;
      if (path === undefined) place++;
      else if (keep(path)) {
        const isFile = output.toString("latin1", at + 8, at + 11) === "100";
        const changes = history.get(path) ?? [];
        const blob = isFile ? output.toString("latin1", headEnd - 2 - empty.length, headEnd - 2) : undefined;
        changes.push({ path: changes[0]?.path ?? path, place, blob });
        history.set(path, changes);
      }
      at = end + 1;
    }
    rest = output.subarray(at);
  }

  await runGit(
    repository.root,
    ["diff-tree", "--stdin", "-r", "-z", "--raw", "--no-renames", "--no-abbrev"],
    {
      input: trees.map((tree, index) => `${trees[index - 1] ?? empty} ${tree}`),
      onOutput: take,
    },
  );
  return history;
}
