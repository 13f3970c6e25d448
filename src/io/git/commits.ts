import { fetchMissing } from "./objects.js";
import { parseRawDiffs, RAW } from "./raw-diff.js";
import type { Repository } from "./repository.js";
import { quotedPath, records, runGit } from "./run.js";

export interface Commit {
  readonly hash: string;
  readonly date: string;
  readonly message: string;
  readonly parents: readonly string[];
  readonly tree: string;
  /** The tree of its first parent. */
  readonly parentTree: string | undefined;
}

/** The commits in the history of `tips` and not in that of `released`, newest first. Reads no tree. */
export async function commitsSince(
  { root }: Repository,
  tips: readonly string[],
  released: readonly string[],
): Promise<Commit[]> {
  const input = [...tips, ...released.map((commit) => `^${commit}`)];
  const options = ["-z", "--boundary", "--no-show-signature", "--encoding=UTF-8"];
  const log = await runGit(root, ["log", ...options, "--format=%m %H %T %P%n%ci%n%B", "--stdin"], { input });
  const listed = records(log, "\0").map((record) => {
    const [ids = "", date = "", ...lines] = record.split("\n");
    const [mark, hash = "", tree = "", ...parents] = ids.trim().split(" ");
    return {
      isBoundary: mark === "-",
      commit: { hash, date, message: lines.join("\n").trim(), parents, tree },
    };
  });
  const trees = new Map(listed.map(({ commit }) => [commit.hash, commit.tree]));
  return listed.flatMap(({ isBoundary, commit }) =>
    isBoundary ? [] : { ...commit, parentTree: trees.get(commit.parents[0] ?? "") },
  );
}

/** The files under `paths`, or anywhere, that each commit changes from its first parent. */
export async function changedFiles(
  repository: Repository,
  commits: readonly Commit[],
  paths: readonly string[],
): Promise<Map<string, string[]>> {
  // A treeless clone has none of these.
  await fetchMissing(repository, [
    ...new Set(commits.flatMap(({ tree, parentTree = tree }) => [tree, parentTree])),
  ]);
  const input = commits.map(({ hash, parents }) => [hash, ...parents.slice(0, 1)].join(" "));
  const diff = ["diff-tree", "--stdin", "-r", "--root", "--no-renames", ...RAW, "--", ...paths];
  const diffs = parseRawDiffs(await runGit(repository.root, diff, { input }));
  return new Map(diffs.map(({ commit, changes }) => [commit, changes.map(({ path }) => path)]));
}

export async function tagsReachedFrom({ root }: Repository, tips: readonly string[]): Promise<Set<string>> {
  const list = [
    "for-each-ref",
    "--format=%(refname:lstrip=2)",
    ...tips.map((tip) => `--merged=${tip}`),
    "refs/tags",
  ];
  return new Set(records(await runGit(root, list)));
}

/** The first of these names that is a commit. */
export async function firstCommitNamed(
  { root }: Repository,
  names: readonly string[],
): Promise<{ name: string; commit: string } | undefined> {
  const input = names.filter((name) => !/\s/.test(name)).map((name) => `${name}^{commit} ${name}`);
  const found = await runGit(root, ["cat-file", "--batch-check=%(objectname) is %(rest)"], { input });
  const [, commit, name] = /^([\da-f]+) is (.+)$/m.exec(found) ?? [];
  return commit && name ? { name, commit } : undefined;
}

export async function currentBranch({ root }: Repository): Promise<string> {
  return (
    await runGit(root, ["symbolic-ref", "--quiet", "--short", "HEAD"], { mayFindNothing: true })
  ).trim();
}

/** Adds files to the index. Paths are from the top of the repository. */
export async function stageFiles(root: string, paths: readonly string[]): Promise<void> {
  await runGit(root, ["update-index", "--add", "--stdin"], { input: paths.map(quotedPath) });
}
