import type { Repository } from "./repository.js";
import { records, runGit } from "./run.js";

export interface Commit {
  readonly hash: string;
  readonly date: string;
  readonly message: string;
}

/** The commits of HEAD that none of `released` holds, newest first and without merges. */
export async function commitsSince(
  { root }: Repository,
  released: readonly string[],
  paths: readonly string[] = [],
): Promise<Commit[]> {
  const input = [
    "HEAD",
    ...released.map((commit) => `^${commit}`),
    ...(paths.length > 0 ? ["--", ...paths] : []),
  ];
  const log = [
    "log",
    "-z",
    "--no-merges",
    "--no-show-signature",
    "--encoding=UTF-8",
    "--format=%H%n%ci%n%B",
    "--stdin",
  ];
  return records(await runGit(root, log, { input }), "\0").map((record) => {
    const [hash = "", date = "", ...message] = record.split("\n");
    return { hash, date, message: message.join("\n").trim() };
  });
}

/** The commit that the first of these names gives. */
export async function firstCommitNamed(
  { root }: Repository,
  names: readonly string[],
): Promise<string | undefined> {
  const input = names.filter((name) => !/\s/.test(name)).map((name) => `${name}^{commit}`);
  return /^([\da-f]+) commit /m.exec(await runGit(root, ["cat-file", "--batch-check"], { input }))?.[1];
}

export async function currentBranch({ root }: Repository): Promise<string> {
  return (
    await runGit(root, ["symbolic-ref", "--quiet", "--short", "HEAD"], { mayFindNothing: true })
  ).trim();
}
