import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Progress } from "../progress.js";
import { errorCode, InputError, messageOf } from "../input-error.js";
import { isInside, pathFrom } from "../read/location.js";
import { withSignalsDelayed, type Checkpoint } from "./interruption.js";
import { sweepLocks, withLock } from "./lock.js";
import { discardStaged, stage, stagingPath, syncStaged, whileOpen } from "./staging.js";

export interface FileWrite {
  /** The name shown to users. */
  readonly file: string;
  readonly path: string;
  /** The text that the plan was made from. Absent for a new file. */
  readonly before: string | undefined;
  readonly after: string;
}

/** How many files are open at once, waiting to be synced. macOS allows a process 256 by default. */
const BATCH_FILES = 64;

/**
 * The one place that changes a project's files: all of them or none. Each is staged beside its target and synced, and
 * then they are renamed in order, so a kill or a power cut leaves every file whole.
 */
export async function writeFiles(
  root: string,
  writes: readonly FileWrite[],
  onProgress?: Progress,
): Promise<void> {
  if (writes.length === 0) {
    // A writer that was killed after its last rename left only its lock.
    sweepLocks(root);
    return;
  }
  refuseOutside(root, writes);
  await withSignalsDelayed((checkpoint) => withLock(root, () => replaceAll(writes, checkpoint, onProgress)));
}

async function replaceAll(
  writes: readonly FileWrite[],
  checkpoint: Checkpoint,
  onProgress: Progress | undefined,
): Promise<void> {
  let renamed = 0;
  let current: FileWrite | undefined;
  const batches = Array.from({ length: Math.ceil(writes.length / BATCH_FILES) }, (_, index) =>
    writes.slice(index * BATCH_FILES, (index + 1) * BATCH_FILES),
  );
  try {
    for (const batch of batches) {
      for (current of batch) stage(current.path, current.after);
      await checkpoint();
    }
    // Syncing only after all are written, and many at once, lets the disk merge the work.
    for (const [index, batch] of batches.entries()) {
      const results = await Promise.allSettled(batch.map(({ path }) => syncStaged(path)));
      for (const [at, result] of results.entries()) {
        current = batch[at];
        if (result.status === "rejected") throw result.reason;
      }
      await checkpoint();
      onProgress?.(index * BATCH_FILES + batch.length, writes.length);
    }
    for (const batch of batches) {
      await whileOpen(
        batch.flatMap(({ path, before }) => (before === undefined ? [] : path)),
        () => {
          for (current of batch) {
            if (textAt(current.path) !== current.before) throw new Error("it changed after it was read");
            fs.renameSync(stagingPath(current.path), current.path);
            renamed++;
          }
        },
      );
      await checkpoint();
    }
  } catch (error) {
    for (const { path } of writes.slice(renamed)) discardStaged(path);
    const stuck = putBack(writes.slice(0, renamed));
    const outcome =
      stuck.length === 0
        ? "Nothing was changed. Run the command again."
        : `These keep their new text, since they could not be put back: ${stuck.join(", ")}.`;
    throw new InputError(`this file was not written: ${messageOf(error)}. ${outcome}`, current?.file);
  }
}

/** Undoes writes, and leaves alone any file that has changed since. Returns the files that it could not put back. */
export function putBack(writes: readonly FileWrite[]): string[] {
  const stuck: string[] = [];
  for (const { file, path, before, after } of writes.toReversed()) {
    try {
      const text = textAt(path);
      if (text === before) continue;
      if (text !== after) {
        stuck.push(file);
      } else if (before === undefined) {
        fs.unlinkSync(path);
      } else {
        stage(path, before, true);
        fs.renameSync(stagingPath(path), path);
      }
    } catch {
      discardStaged(path);
      stuck.push(file);
    }
  }
  return stuck;
}

function refuseOutside(root: string, writes: readonly FileWrite[]): void {
  const realFolders = new Map<string, string>();
  for (const { file, path } of writes) {
    const folder = realFolders.get(dirname(path)) ?? realFolder(dirname(path));
    realFolders.set(dirname(path), folder);
    if (!isInside(pathFrom(root, join(folder, basename(path))))) {
      throw new InputError("this path leads outside the repository, so nothing was written.", file);
    }
  }
}

/** Where a folder is, or would be if it were made. */
function realFolder(folder: string): string {
  if (fs.existsSync(folder) || dirname(folder) === folder) return fs.realpathSync.native(folder);
  return join(realFolder(dirname(folder)), basename(folder));
}

function textAt(path: string): string | undefined {
  try {
    return fs.readFileSync(path, "utf8");
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}
