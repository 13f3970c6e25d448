import { fetchMissing } from "./objects.js";
import { parseRawDiffs, RAW } from "./raw-diff.js";
import type { Repository } from "./repository.js";
import { GitError, records, runGit } from "./run.js";

/** How many lines a change added to one file, and removed from it. A file that moved was removed and added. */
interface FileStat {
  readonly path: string;
  readonly added: number;
  readonly removed: number;
}

export interface CommitStats {
  /** When it was first written, in seconds. A rebase keeps this. */
  readonly authored: number;
  readonly files: readonly FileStat[];
}

const NUMSTAT = ["-z", "--numstat", "--no-renames", "--diff-algorithm=myers"];
const DIFF_EACH = ["diff-tree", "--stdin", "-r", "--root"];

/** The size of each of these commits, but for one that changed a file which the clone lacks. */
export async function commitStats(
  repository: Repository,
  commits: readonly string[],
): Promise<Map<string, CommitStats>> {
  try {
    return await statsOfAll(repository, commits);
  } catch (error) {
    if (!(error instanceof GitError) || repository.promisor !== undefined) throw error;
    const middle = commits.length >> 1;
    const halves = middle === 0 ? [] : [commits.slice(0, middle), commits.slice(middle)];
    const stats = await Promise.all(halves.map((half) => commitStats(repository, half)));
    return new Map(stats.flatMap((some) => [...some]));
  }
}

async function statsOfAll(
  repository: Repository,
  commits: readonly string[],
): Promise<Map<string, CommitStats>> {
  const diff = (...options: string[]): Promise<string> =>
    runGit(repository.root, [...DIFF_EACH, ...options], { input: commits });
  if (repository.promisor !== undefined) {
    const changes = parseRawDiffs(await diff(...RAW)).flatMap((one) => one.changes);
    const blobs = changes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
    await fetchMissing(repository, blobs);
  }
  const stats = new Map<string, CommitStats>();
  let files: FileStat[] = [];
  for (const record of records(await diff(...NUMSTAT, "--format=%H %at", "--encoding=UTF-8"), "\0")) {
    const file = fileStat(record);
    const [commit = "", authored] = record.trim().split(" ");
    if (file === undefined) stats.set(commit, { authored: Number(authored), files: (files = []) });
    else files.push(file);
  }
  return stats;
}

/** A binary file has a dash for each count. */
function fileStat(record: string): FileStat | undefined {
  const [, added, removed, path] = /^\n?(\d+|-)\t(\d+|-)\t([^]*)/.exec(record) ?? [];
  return path === undefined ? undefined : { path, added: Number(added) || 0, removed: Number(removed) || 0 };
}
