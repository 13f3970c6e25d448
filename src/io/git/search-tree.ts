import type { Repository } from "./repository.js";
import { records, runGit } from "./run.js";

/** Every file of a commit. */
export async function filesAt({ root }: Repository, commit: string): Promise<string[]> {
  return records(await runGit(root, ["ls-tree", "-r", "-z", "--name-only", commit]), "\0");
}

/** The files of a commit that contain any of these one-line texts. */
export async function filesContaining(
  { root }: Repository,
  commit: string,
  texts: readonly string[],
): Promise<string[]> {
  const grep = [
    "grep",
    "-z",
    "-l",
    "-I",
    "--fixed-strings",
    "--no-color",
    "--no-recurse-submodules",
    "-f",
    "-",
    commit,
  ];
  const found = await runGit(root, grep, { input: texts, mayFindNothing: true });
  return records(found, "\0").map((name) => name.slice(commit.length + 1));
}
