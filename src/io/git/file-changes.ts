import { foldersOf } from "../read/location.js";
import { batched } from "./batch.js";
import { fetchMissing } from "./objects.js";
import { parseRawDiffs, RAW, type BlobChange } from "./raw-diff.js";
import type { Repository } from "./repository.js";
import { records, runGit } from "./run.js";
import { emptyTree, pathspecsFor } from "./tree-diffs.js";

/** One file in one commit. */
export interface FileChange extends BlobChange {
  readonly commit: string;
  /** Differs from `path` for a rename. */
  readonly formerPath: string;
}

const LOG = [
  "log",
  ...RAW,
  "--format=%H",
  "--encoding=UTF-8",
  "--no-show-signature",
  "--no-follow",
  "--root",
  "--stdin",
];

/** The changes to these paths, children before parents. `revisions` are commit ids, some of them with a `^`. */
export async function changesTo(
  repository: Repository,
  revisions: readonly string[],
  paths: readonly string[],
): Promise<FileChange[]> {
  const range = revisions.join("\n");
  const byPath = (await logsOf(repository, { range, paths })).get(range);
  return [...new Set(paths.flatMap((path) => byPath?.get(path) ?? []))]
    .sort((left, right) => left.place - right.place)
    .map(({ change }) => change);
}

interface LogRequest {
  readonly range: string;
  readonly paths: readonly string[];
}

/** One walk for each range, since a walk for each package of a workspace takes time in the square of their number. */
const logsOf = batched(async (repository: Repository, requests: readonly LogRequest[]) => {
  const logs = new Map<string, Map<string, { readonly change: FileChange; readonly place: number }[]>>();
  for (const { range, paths } of requests) {
    const byPath = logs.get(range) ?? new Map<string, never[]>();
    for (const path of paths) if (!path.includes("\n")) byPath.set(path, []);
    logs.set(range, byPath);
  }
  await fetchTrees(repository, [...logs.keys()]);
  await Promise.all(
    [...logs].map(async ([range, byPath]) => {
      const input = [...records(range), "--", ...pathspecsFor([...byPath.keys()])];
      const output = await runGit(repository.root, [...LOG, "--no-renames", "--topo-order"], { input });
      for (const [place, change] of fileChanges(output).entries()) {
        const entry = { change, place };
        for (const path of [change.path, ...foldersOf(change.path)]) byPath.get(path)?.push(entry);
      }
    }),
  );
  return logs;
});

/** The same for the commits that lie between the two of any pair, which git then need not walk to. It may have other paths. */
export async function changesBetween(
  repository: Repository,
  pairs: readonly (readonly [older: string, newer: string])[],
  paths: readonly string[],
): Promise<FileChange[]> {
  await fetchTrees(
    repository,
    pairs.map(([older, newer]) => `${newer}\n^${older}`),
  );
  const commits = (await repository.graph()).between(pairs);
  const pathspecs = pathspecsFor(paths.filter((path) => !path.includes("\n")));
  const input = commits.length === 0 ? [] : [...commits, "--", ...pathspecs];
  return fileChanges(
    await runGit(repository.root, [...LOG, "--no-renames", "--no-walk=unsorted"], { input }),
  );
}

/** Every rename in these commits. */
export async function renamesIn(repository: Repository, commits: readonly string[]): Promise<FileChange[]> {
  const diff = async (...options: string[]): Promise<FileChange[]> =>
    fileChanges(
      await runGit(repository.root, [...LOG, "--no-walk=unsorted", ...options], { input: commits }),
    );
  if (repository.promisor !== undefined) {
    const changes = await diff("--no-renames", "--diff-filter=AD");
    await fetchMissing(
      repository,
      changes.flatMap(({ before, after }) => before ?? after ?? []),
    );
  }
  return diff("--find-renames", "--diff-filter=R");
}

/** The renames that are staged and not committed. */
export async function stagedRenames({ root, head }: Repository): Promise<FileChange[]> {
  if (head === undefined) return [];
  return fileChanges(
    await runGit(root, ["diff-index", "--cached", ...RAW, "--find-renames", "--diff-filter=R", head, "--"]),
  );
}

/** The tracked files that may differ from HEAD's. Unless it is staged, a file's `after` says only that it is there. */
export async function uncommittedChanges(
  { root, head }: Repository,
  isStaged = false,
): Promise<BlobChange[]> {
  const base = head ?? (await emptyTree(root));
  const diff = [
    "diff-index",
    ...(isStaged ? ["--cached"] : []),
    ...RAW,
    "--no-renames",
    "--ignore-submodules",
    base,
    "--",
  ];
  return parseRawDiffs(await runGit(root, diff, { readsIndex: isStaged }))[0]?.changes ?? [];
}

/** A log that is limited to a path reads every commit's tree, which a treeless clone must fetch first. */
async function fetchTrees(repository: Repository, ranges: readonly string[]): Promise<void> {
  if (repository.promisor === undefined) return;
  const list = ["rev-list", "--boundary", "--format=%T", "--encoding=UTF-8", "--stdin"];
  const trees = new Set<string>();
  for (const range of ranges)
    for (const line of records(await runGit(repository.root, list, { input: records(range) })))
      if (!line.startsWith("commit ")) trees.add(line);
  await fetchMissing(repository, [...trees]);
}

function fileChanges(output: string): FileChange[] {
  return parseRawDiffs(output).flatMap(({ commit, changes }) =>
    changes.map((change) => ({ ...change, commit })),
  );
}
