import { batched } from "./batch.js";
import type { Repository } from "./repository.js";
import { runGit } from "./run.js";
import { findPaths, type PathVersion } from "./trees.js";

const blobIds = batched(async ({ root }: Repository, requests: readonly (readonly string[])[]) => {
  const input = [...new Set(requests.flat())];
  const lines = (
    await runGit(root, ["cat-file", "--batch-check=%(objecttype) %(objectname)", "--buffer"], { input })
  ).split("\n");
  return new Map(input.map((name, at) => [name, /^blob ([\da-f]+)$/.exec(lines[at] ?? "")?.[1]]));
});

/** `findPaths` for one file, in one git process whatever its depth. */
export async function findFile(
  repository: Repository,
  commits: readonly string[],
  path: string,
): Promise<PathVersion[]> {
  // Git would call a file missing that a partial clone has yet to fetch, and it reads one name a line.
  if (repository.promisor !== undefined || /[\r\n]/.test(path)) return findPaths(repository, commits, [path]);
  const names = commits.map((commit) => `${commit}:${path}`);
  const ids = await blobIds(repository, names);
  const versions = new Map<string, PathVersion>();
  for (const [at, name] of names.entries()) {
    const id = ids.get(name);
    if (id === undefined) continue;
    const version = versions.get(id) ?? { path, id, isFile: true, commits: [] };
    version.commits.push(at);
    versions.set(id, version);
  }
  return [...versions.values()];
}
