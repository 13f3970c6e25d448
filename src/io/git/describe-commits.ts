import type { Repository } from "./repository.js";
import { records, runGit } from "./run.js";

export interface CommitFacts {
  readonly tree: string;
  /** When it was committed, in seconds. */
  readonly time: number;
}

export async function describeCommits(
  { root }: Repository,
  commits: readonly string[],
): Promise<Map<string, CommitFacts>> {
  const lines = await runGit(
    root,
    ["rev-list", "--no-walk", "--format=%H %T %ct", "--encoding=UTF-8", "--stdin"],
    {
      input: commits,
    },
  );
  return new Map(
    records(lines).map((line) => {
      const [commit = "", tree = "", time] = line.split(" ");
      return [commit, { tree, time: Number(time) }];
    }),
  );
}
