import { tooLarge } from "../limits.js";
import { fetchMissing, readObjects } from "./objects.js";
import type { Repository } from "./repository.js";
import { GitError } from "./run.js";
import { diffTrees, SUBMODULE, SYMLINK } from "./tree-diffs.js";

/** Reads each distinct blob once, in order, and keeps only what `read` makes of it. `blobs` maps ids to their paths. */
export async function mapBlobs<Value>(
  repository: Repository,
  blobs: ReadonlyMap<string, string>,
  maxBytes: number,
  read: (text: string, path: string) => Value,
): Promise<Map<string, Value>> {
  const entries = [...blobs];
  const ids = [...blobs.keys()];
  const values = new Map<string, Value>();
  await fetchMissing(repository, ids);
  await readObjects(
    repository,
    ids,
    (content, index) => {
      const [id = "", path = ""] = entries[index] ?? [];
      values.set(id, read(content.toString(), path));
    },
    (size, index) => {
      const [id, path = ""] = entries[index] ?? [];
      if (size > maxBytes) throw tooLarge(path, maxBytes, `an old version (blob ${id})`);
    },
  );
  if (values.size < ids.length) throw new GitError("an old file is missing from this clone");
  return values;
}

/** One file of one commit. Returns undefined where the commit has no regular file at that path from the root. */
export async function textAt(
  repository: Repository,
  commit: string,
  path: string,
  maxBytes: number,
): Promise<string | undefined> {
  const blobs = new Map<string, string>();
  await diffTrees(repository, {
    pairs: [[undefined, commit]],
    paths: [path],
    visit(_pair, found, _before, blob = SYMLINK) {
      if (found === path && blob !== SYMLINK && blob !== SUBMODULE) blobs.set(blob, path);
    },
  });
  const [text] = (await mapBlobs(repository, blobs, maxBytes, (content) => content)).values();
  return text;
}
