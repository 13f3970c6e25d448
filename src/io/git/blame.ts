import { fetchMissing } from "./objects.js";
import type { Repository } from "./repository.js";
import { records, runGit } from "./run.js";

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

/**
 * Each path that a file has left since a commit, to its path in the index. Renames are found commit by commit, as
 * blame finds them: compared end to end, a file that was also rewritten looks like a new one.
 */
export async function renamesSince(repository: Repository, commit: string): Promise<Map<string, string>> {
  const newestFirst = async (...options: string[]): Promise<string> => {
    const diffs = await Promise.all([
      runGit(repository.root, ["diff-index", "--cached", ...options, "HEAD", "--"]),
      runGit(repository.root, [
        "log",
        "--format=",
        "--no-show-signature",
        ...options,
        `${commit}..HEAD`,
        "--",
      ]),
    ]);
    return diffs.join("");
  };
  if (repository.promisor !== undefined) {
    const addedOrDeleted = await newestFirst("--raw", "--no-abbrev", "--no-renames", "--diff-filter=AD");
    await fetchMissing(repository, blobsIn(addedOrDeleted));
  }
  const fields = records(await newestFirst("-z", "--name-status", "--find-renames", "--diff-filter=R"), "\0");
  const pathToday = new Map<string, string>();
  for (let at = 0; at < fields.length; at += 3) {
    const [from = "", to = ""] = fields.slice(at + 1, at + 3);
    pathToday.set(from, pathToday.get(to) ?? to);
  }
  return pathToday;
}

/** In a partial clone, brings every past version of these files, which blame will read. */
export async function fetchPastVersions(repository: Repository, paths: readonly string[]): Promise<void> {
  if (repository.promisor === undefined) return;
  const log = ["log", "--raw", "-m", "--no-renames", "--no-abbrev", "--format=", "--stdin"];
  await fetchMissing(
    repository,
    blobsIn(await runGit(repository.root, log, { input: ["HEAD", "--", ...paths] })),
  );
}

function blobsIn(rawDiff: string): string[] {
  const ids = [...rawDiff.matchAll(/^:\d+ \d+ (\w+) (\w+) /gm)].flatMap((match) => match.slice(1));
  return [...new Set(ids)].filter((id) => /[^0]/.test(id));
}
