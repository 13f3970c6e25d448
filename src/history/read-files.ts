import { join } from "node:path";
import { fetchMissing, readObjects } from "../io/git/objects.js";
import type { Repository } from "../io/git/repository.js";
import { SUBMODULE, SYMLINK } from "../io/git/tree-diffs.js";
import { LIMITS, tooLarge } from "../io/limits.js";
import type { Progress } from "../io/progress.js";
import { asUtf8 } from "../io/read/as-utf8.js";
import { peekBytes } from "../io/read/read-file.js";
import type { OldFile } from "./file-index.js";

/** Takes the place of a blob's id for a file that must be read from the work tree. */
export const ON_DISK = "on disk";

/** How to know a thing again in one version of a file. Only what `read` returns is kept. */
export interface Reader<Value> {
  readonly maxBytes: number;
  /** A larger file is an error. Otherwise it is unreadable. */
  readonly refusesLarger?: boolean;
  /** `bytes` are never UTF-16, and are valid only during the call. Returns undefined for a file that it cannot read. */
  read(bytes: Buffer, path: string, blob: string): Value | undefined;
}

/** What was read of a file. Returns undefined for a submodule, a symlink, a file that is too large, or one that the clone lacks. */
export type Contents<Value> = (file: OldFile) => Value | undefined;

/** Reads each distinct blob once, in the order given. */
export async function readFiles<Value>(
  repository: Repository,
  files: Iterable<OldFile>,
  reader: Reader<Value>,
  onProgress: Progress | undefined,
): Promise<Contents<Value>> {
  const byBlob = new Map<string, Map<string, Value | undefined>>();
  for (const { path, blob } of files)
    byBlob.set(blob, (byBlob.get(blob) ?? new Map<string, undefined>()).set(path, undefined));
  const readAs = (blob: string, bytesOf: (path: string) => Buffer | undefined): void => {
    const values = byBlob.get(blob);
    for (const path of values?.keys() ?? []) {
      const bytes = bytesOf(path);
      values?.set(
        path,
        bytes && bytes.length <= reader.maxBytes ? reader.read(asUtf8(bytes), path, blob) : undefined,
      );
    }
  };

  const blobs = [...byBlob.keys()].filter((blob) => ![ON_DISK, SUBMODULE, SYMLINK].includes(blob));
  await fetchMissing(repository, blobs);
  await readObjects(
    repository,
    blobs,
    (bytes, index) => readAs(blobs[index] ?? "", () => bytes),
    (size, index) => {
      onProgress?.(index + 1, blobs.length);
      if (size <= reader.maxBytes) return true;
      const [path = ""] = byBlob.get(blobs[index] ?? "")?.keys() ?? [];
      if (reader.refusesLarger)
        throw tooLarge(path, reader.maxBytes, `an old version (blob ${blobs[index]})`);
      return false;
    },
  );
  readAs(ON_DISK, (path) => peekBytes(join(repository.root, path), path, LIMITS.textBytes));
  return ({ path, blob }) => byBlob.get(blob)?.get(path);
}
