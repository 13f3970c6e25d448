import { isUtf8 } from "node:buffer";
import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { resolve, sep } from "node:path";
import { errorCode, InputError, messageOf } from "../input-error.js";
import { tooLarge } from "../limits.js";
import { errorAt, type Source } from "../syntax/source.js";
import { isInside, pathFrom, type Folders } from "./location.js";

const NOT_THERE = new Set<unknown>(["ENOENT", "ENOTDIR", "EISDIR"]);
const SMALL_FILE_BYTES = 256 * 1024;

/** Returns undefined where there is no regular file. A pipe or a device is never waited on. */
export function readBytes(path: string | Buffer, file: string, maxBytes: number): Buffer | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return undefined;
    if (stats.size > maxBytes) throw tooLarge(file, maxBytes);
    const bytes = Buffer.allocUnsafe(stats.size);
    let filled = 0;
    for (let read = 1; read > 0 && filled < bytes.length; filled += read) {
      read = readSync(descriptor, bytes, filled, bytes.length - filled, filled);
    }
    return bytes.subarray(0, filled);
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (NOT_THERE.has(errorCode(error))) return undefined;
    throw new InputError(`this file cannot be read: ${messageOf(error)}`, file);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

let shared: Buffer | undefined;

/** Like `readBytes`, and faster over many small files. The result is valid only until the next call. */
export function peekBytes(path: string, file: string, maxBytes: number): Buffer | undefined {
  shared ??= Buffer.allocUnsafeSlow(SMALL_FILE_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    let filled = 0;
    while (filled < shared.length) {
      const read = readSync(descriptor, shared, filled, shared.length - filled, filled);
      if (read === 0) return shared.subarray(0, filled);
      filled += read;
    }
  } catch {
    // `readBytes` tells a missing file from an unreadable one.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  return readBytes(path, file, maxBytes);
}

/** The content of each file whose name is not UTF-8, and decodes to this path with U+FFFD for its bad bytes. */
export function readMisnamed(root: string, pathFromRoot: string, maxBytes: number): Buffer[] {
  const child = (folder: Buffer, name: Buffer): Buffer => Buffer.concat([folder, Buffer.from(sep), name]);
  let paths: Buffer[] = [Buffer.from(root)];
  for (const name of pathFromRoot.split("/")) {
    paths = paths
      .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      .flatMap((folder) =>
        readdirSync(folder, "buffer")
          .filter((entry) => entry.toString() === name)
          .map((entry) => child(folder, entry)),
      );
  }
  return paths
    .filter((path) => !isUtf8(path))
    .flatMap((path) => readBytes(path, pathFromRoot, maxBytes) ?? []);
}

/** Only UTF-8 is taken, because only it goes back to the same bytes. */
export function sourceOf(path: string, file: string, bytes: Buffer, advice = "Save it as UTF-8."): Source {
  const source = { file, path: realpathSync.native(path), text: bytes.toString() };
  if (isUtf8(bytes) && !bytes.includes(0)) return source;
  const firstBad = source.text.indexOf(isUtf8(bytes) ? "\0" : "\uFFFD");
  throw errorAt(source, firstBad, `this file is not UTF-8 text. ${advice}`);
}

export function readSourceIfThere({ cwd }: Folders, file: string, maxBytes: number): Source | undefined {
  const path = resolve(cwd, file);
  const shown = pathFrom(cwd, path);
  const bytes = readBytes(path, shown, maxBytes);
  return bytes && sourceOf(path, shown, bytes);
}

export function readSource(folders: Folders, file: string, maxBytes: number, role: string): Source {
  const source = readSourceIfThere(folders, file, maxBytes);
  if (source === undefined) throw new InputError(`there is no such file (${role}).`, file);
  return source;
}

/** Refuses a file that contains a pin and is not the repository's own. */
export function requireInside({ root }: Folders, source: Source): Source {
  if (isInside(pathFrom(root, source.path))) return source;
  throw new InputError(
    "this path leads outside the repository, where nothing is checked or written.",
    source.file,
  );
}
