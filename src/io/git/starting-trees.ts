import { oncePer } from "../../collections/once-per.js";
import { fetchMissing } from "./objects.js";
import type { Repository } from "./repository.js";
import { GitError, runGit } from "./run.js";

interface TreeQuestion {
  readonly commits: readonly string[];
  readonly paths: readonly string[];
}

interface StartingTrees {
  /** The folder that the trees are of, with its slash. Empty for the root. */
  readonly prefix: string;
  /** From that folder. */
  readonly paths: readonly string[];
  readonly treeOf: ReadonlyMap<string, string>;
}

/**
 * The trees to compare for each question. Between two tags of one package every other package has changed too, so where
 * several ask together, each starts at the folder that holds its paths.
 */
export async function startingTrees(
  repository: Repository,
  questions: readonly TreeQuestion[],
): Promise<StartingTrees[]> {
  const isShared = questions.length > 1 && repository.promisor === undefined;
  const prefixes = questions.map(({ paths }) => (isShared ? sharedFolder(paths) : ""));
  const names = questions.flatMap(({ commits }, at) =>
    prefixes[at] === "" ? [] : commits.map((commit) => `${commit}:${prefixes[at]}`),
  );
  const answers = (await runGit(repository.root, ["cat-file", "--batch-check"], { input: names })).split(
    "\n",
  );
  const found = new Map(names.map((name, at) => [name, /^(\w+) tree \d+$/.exec(answers[at] ?? "")?.[1]]));
  const inFolders = questions.map(({ commits, paths }, at): StartingTrees | undefined => {
    const prefix = prefixes[at] ?? "";
    const trees = commits.map((commit) => [commit, found.get(`${commit}:${prefix}`) ?? ""] as const);
    // Only a diff from the root can tell a folder that was not there from one that the clone lacks.
    if (trees.some(([, tree]) => tree === "")) return undefined;
    return { prefix, paths: paths.map((path) => path.slice(prefix.length)), treeOf: new Map(trees) };
  });
  const rest = new Set(questions.flatMap(({ commits }, at) => (inFolders[at] ? [] : commits)));
  const treeOf = await rootTrees(repository, [...rest]);
  await fetchMissing(repository, [...new Set([...rest].map((commit) => treeOf.get(commit)!))]);
  return questions.map(({ paths }, at) => inFolders[at] ?? { prefix: "", paths, treeOf });
}

/** Git reads one name from each line, so the folder ends before any line break. */
function sharedFolder(paths: readonly string[]): string {
  let folder = /^[^\r\n]*\//.exec(paths[0] ?? "")?.[0] ?? "";
  for (const path of paths) while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}

const knownTrees = oncePer((_repository: Repository) => new Map<string, string>());

/** It may have other commits too. The first call asks for every tag, since later ones are mostly about those. */
async function rootTrees(repository: Repository, commits: readonly string[]): Promise<Map<string, string>> {
  const trees = knownTrees(repository);
  const input = commits.filter((commit) => !trees.has(commit));
  const ahead = trees.size === 0 ? ["--tags", repository.head ?? []].flat() : [];
  const list = ["rev-list", "--no-walk", "--format=%T", "--encoding=UTF-8", ...ahead, "--stdin", "--"];
  for (const [, id = "", tree = ""] of (await runGit(repository.root, list, { input })).matchAll(
    /^commit (\w+)\n(\w+)/gm,
  ))
    trees.set(id, tree);
  if (!input.every((commit) => trees.has(commit)))
    throw new GitError("the tree of a tag is missing from this clone");
  return trees;
}
