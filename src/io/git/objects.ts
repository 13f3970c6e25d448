import type { Repository } from "./repository.js";
import { GitError, records, runGit } from "./run.js";

/** Called for each object that exists, with its place among the names asked for. */
type Visit = (content: Buffer, index: number) => void;

/** Streams objects through one git process, holding one at a time. `admit` sees each size first, and may throw. */
export async function readObjects(
  repository: Repository,
  names: readonly string[],
  visit: Visit,
  admit: (size: number, index: number) => void = () => {},
): Promise<void> {
  let index = 0;
  let header = "";
  let content: Buffer | undefined;
  let filled = 0;
  let failure: { error: unknown } | undefined;

  function take(chunk: Buffer): void {
    for (let at = 0; at < chunk.length;) {
      if (content === undefined) {
        const end = chunk.indexOf(0x0a, at);
        header += chunk.toString("latin1", at, end === -1 ? chunk.length : end);
        if (end === -1) return;
        at = end + 1;
        const size = Number(header.slice(header.lastIndexOf(" ") + 1));
        header = "";
        if (Number.isNaN(size)) {
          index++;
          continue;
        }
        admit(size, index);
        // Git ends each object with a line feed of its own.
        content = Buffer.allocUnsafe(size + 1);
        filled = 0;
      }
      const copied = chunk.copy(content, filled, at);
      filled += copied;
      at += copied;
      if (filled < content.length) return;
      visit(content.subarray(0, -1), index++);
      content = undefined;
    }
  }

  await runGit(repository.root, ["cat-file", "--batch", "--buffer"], {
    input: names,
    onOutput(chunk) {
      try {
        if (failure === undefined) take(chunk);
      } catch (error) {
        failure = { error };
      }
    },
  });
  if (failure !== undefined) throw failure.error;
}

/** In a partial clone, brings the objects that are missing in one fetch. Git alone would fetch them one by one. */
export async function fetchMissing({ root, promisor }: Repository, ids: readonly string[]): Promise<void> {
  if (promisor === undefined) return;
  const listLocal = ["rev-list", "--objects", "--no-object-names", "--filter=tree:0", "--missing=allow-any"];
  const local = new Set(
    records(await runGit(root, [...listLocal, "--ignore-missing", "--stdin"], { input: ids })),
  );
  const settings = ["fetch.negotiationAlgorithm=noop", "gc.auto=0", "maintenance.auto=false"];
  const fetch = ["fetch", "--progress", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no"];
  try {
    await runGit(
      root,
      [
        ...settings.flatMap((setting) => ["-c", setting]),
        ...fetch,
        "--filter=blob:none",
        "--stdin",
        "--",
        promisor,
      ],
      { input: ids.filter((id) => !local.has(id)), online: true },
    );
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new GitError(`this partial clone lacks old files, and could not fetch them from ${promisor}`, {
      cause: error,
    });
  }
}
