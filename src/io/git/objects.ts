import { batched } from "./batch.js";
import type { Repository } from "./repository.js";
import { GitError, records, runGit } from "./run.js";

/** Called for each object that exists, with its place among the names asked for. */
type VisitObject = (content: Buffer, index: number) => void;

type Admit = (size: number, index: number) => boolean | void;

interface ObjectRequest {
  readonly names: readonly string[];
  readonly visit: VisitObject;
  readonly admit: Admit;
  failure?: { readonly error: unknown };
}

const enqueue = batched(serve);

/**
 * Streams objects, keeping one in memory at a time. `admit` sees each size first, and may throw, or return false to
 * skip the object.
 */
export async function readObjects(
  repository: Repository,
  names: readonly string[],
  visit: VisitObject,
  admit: Admit = () => {},
): Promise<void> {
  if (names.length === 0) return;
  const own: ObjectRequest = { names, visit, admit };
  await enqueue(repository, own);
  if (own.failure !== undefined) throw own.failure.error;
}

async function serve({ root }: Repository, requests: readonly ObjectRequest[]): Promise<void> {
  const askers = new Map<string, [ObjectRequest, number][]>();
  for (const request of requests) {
    for (const [index, name] of request.names.entries()) {
      const sharing = askers.get(name);
      if (sharing === undefined) askers.set(name, [[request, index]]);
      else sharing.push([request, index]);
    }
  }
  const lists = [...askers.values()];
  /** Returns whether any of them still wants the object. */
  const tell = (at: number, call: (request: ObjectRequest, index: number) => boolean | void): boolean => {
    let wanted = false;
    for (const [request, index] of lists[at] ?? []) {
      try {
        if (request.failure === undefined && call(request, index) !== false) wanted = true;
      } catch (error) {
        request.failure = { error };
      }
    }
    return wanted;
  };
  const onOutput = objectSplitter(
    (size, at) => tell(at, ({ admit }, index) => admit(size, index)),
    (content, at) => tell(at, ({ visit }, index) => visit(content, index)),
  );
  await runGit(root, ["cat-file", "--batch", "--buffer"], {
    input: [...askers.keys()],
    onOutput,
  });
}

/** Cuts the output of `cat-file --batch` into objects. One that is not admitted is skipped without being kept. */
function objectSplitter(
  admit: (size: number, index: number) => boolean,
  visit: VisitObject,
): (chunk: Buffer) => void {
  let index = 0;
  let header = "";
  let content: Buffer | undefined;
  let left = 0;

  return (chunk) => {
    for (let at = 0; at < chunk.length;) {
      if (left === 0) {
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
        // Git ends each object with a line feed of its own.
        left = size + 1;
        const isWanted = admit(size, index);
        if (isWanted && at + left <= chunk.length) visit(chunk.subarray(at, at + size), index);
        content = isWanted && at + left > chunk.length ? Buffer.allocUnsafe(left) : undefined;
      }
      const taken = Math.min(left, chunk.length - at);
      if (content !== undefined) chunk.copy(content, content.length - left, at, at + taken);
      left -= taken;
      at += taken;
      if (left > 0) return;
      if (content !== undefined) visit(content.subarray(0, -1), index);
      index++;
    }
  };
}

export const FETCH_REMEDY = "Make the remote reachable, or clone without --filter.";

/** In a partial clone, brings the objects that are missing in one fetch. Git alone would fetch them one by one. */
export async function fetchMissing({ root, promisor }: Repository, ids: readonly string[]): Promise<void> {
  if (promisor === undefined) return;
  const listLocal = ["rev-list", "--objects", "--no-object-names", "--filter=tree:0", "--missing=allow-any"];
  const local = new Set(
    records(
      await runGit(root, [...listLocal, "--ignore-missing", "--stdin"], {
        input: ids,
      }),
    ),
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
