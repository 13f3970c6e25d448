import { commitStats, type CommitStats } from "../io/git/diff-stats.js";
import {
  changesBetween,
  changesTo,
  renamesIn,
  stagedRenames,
  type FileChange,
} from "../io/git/file-changes.js";
import { WORK_TREE, type Release } from "../rule/timeline.js";
import type { Step } from "./changes.js";
import { fileOf, type OldFile } from "./file-index.js";
import { commitsOf, type History } from "./history.js";

/** One file in one commit. A side is absent where there is no file. */
export interface FileEdit {
  readonly commit: string;
  readonly before: OldFile | undefined;
  readonly after: OldFile | undefined;
}

export interface LogRange {
  /** Their history is read along with HEAD's. */
  readonly from?: readonly Release[];
  /** Their history is left out. */
  readonly since?: readonly Pick<Release, "commit">[];
}

/** The commits that changed some files, children before parents. */
export async function editsTo(
  { repository }: History,
  paths: readonly string[],
  { from = [], since = [] }: LogRange,
): Promise<FileEdit[]> {
  const range = [
    repository.head ?? [],
    ...commitsOf(from),
    ...commitsOf(since).map((commit) => `^${commit}`),
  ].flat();
  return (await changesTo(repository, range, paths)).map(editOf);
}

/** The same for the commits of some steps. It may have other files too. */
export async function editsIn(
  { repository }: History,
  paths: readonly string[],
  steps: readonly Step[],
): Promise<FileEdit[]> {
  return (await changesBetween(repository, steps, paths)).map(editOf);
}

function editOf({ commit, path, before, after }: FileChange): FileEdit {
  return { commit, before: fileOf(path, before), after: fileOf(path, after) };
}

/** The names that git saw each file renamed from, since some releases, staged renames included. */
export async function formerPaths(
  history: History,
  paths: readonly string[],
  since: readonly Release[],
): Promise<Map<string, string[]>> {
  const { repository } = history;
  const [staged, edits] = await Promise.all([stagedRenames(repository), editsTo(history, paths, { since })]);
  const additions = new Set(edits.flatMap(({ commit, before }) => (before === undefined ? commit : [])));
  const former = new Map<string, string[]>();
  for (const { path, formerPath } of [...staged, ...(await renamesIn(repository, [...additions]))])
    former.set(path, [...(former.get(path) ?? []), formerPath]);
  return former;
}

/** How many lines each of some commits added and removed. */
export function sizesOf(
  { repository }: History,
  commits: readonly string[],
): Promise<Map<string, CommitStats>> {
  return commitStats(repository, commits);
}

export async function timeOf({ repository }: History, commit: string): Promise<number> {
  return (await repository.graph()).timeOf(commit);
}

/**
 * The commits that lead from one to a later one, newest first and without either. At a merge it keeps to a parent that
 * has `older`. With no `older`, it goes back to the first commit.
 */
export async function commitsBetween(
  history: History,
  newer: string,
  older: string | undefined,
): Promise<string[]> {
  const { parents } = await history.repository.graph();
  const descendants = new Set([older]);
  const later: [string, readonly string[]][] = [];
  for (const entry of parents) {
    if (entry[0] === older) break;
    later.push(entry);
  }
  for (const [commit, its] of later.reverse())
    if (its.some((parent) => descendants.has(parent))) descendants.add(commit);
  const parentOf = (commit: string): string | undefined =>
    parents.get(commit)?.find((parent) => older === undefined || descendants.has(parent));
  const path: string[] = [];
  let commit = newer === WORK_TREE ? history.head.commit : parentOf(newer);
  for (; commit !== undefined && commit !== older; commit = parentOf(commit)) path.push(commit);
  return path;
}
