import type { Repository } from "./repository.js";
import { runGit } from "./run.js";

/** The commit that wrote each of these lines of a work-tree file. Re-indenting a line does not rewrite it. */
export async function blameLines(
  { root }: Repository,
  path: string,
  lines: readonly number[],
): Promise<Map<number, string>> {
  const range = `${lines.reduce((a, b) => Math.min(a, b))},${lines.reduce((a, b) => Math.max(a, b))}`;
  const options = ["--incremental", "-w", "--no-textconv", "--no-ignore-revs-file", "-L", range];
  const output = await runGit(root, ["blame", ...options, "--", path]);
  const commitOf = new Map<number, string>();
  for (const [, commit = "", first, count] of output.matchAll(/^([\da-f]{40,64}) \d+ (\d+) (\d+)$/gm)) {
    for (let offset = 0; offset < Number(count); offset++) commitOf.set(Number(first) + offset, commit);
  }
  return commitOf;
}
