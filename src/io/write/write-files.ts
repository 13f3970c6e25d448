import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Progress } from "../git/trees.js";
import { errorCode, InputError, messageOf } from "../input-error.js";
import { isInside, pathFrom } from "../read/location.js";
import { withSignalsDelayed, type Checkpoint } from "./interruption.js";
import { sweepLocks, withLock } from "./lock.js";
import { discardStaged, stage, stagingPath, syncAndClose } from "./staging.js";

export interface FileWrite {
  /** The name shown to users. */
  readonly file: string;
  readonly path: string;
  /** The text that the plan was made from. Absent for a new file. */
  readonly before: string | undefined;
  readonly after: string;
}

/** How many files are open at once, waiting to be synced. macOS allows a process 256 by default. */
const SYNCED_TOGETHER = 64;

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
  let failure: { write: FileWrite; error: unknown } | undefined;
  let syncing: Promise<void>[] = [];
  try {
    for (const [index, write] of writes.entries()) {
      current = write;
      syncing.push(
        syncAndClose(stage(write.path, write.after)).catch(
          (error: unknown) => void (failure ??= { write, error }),
        ),
      );
      if (syncing.length < SYNCED_TOGETHER && index < writes.length - 1) continue;
      await Promise.all(syncing);
      syncing = [];
      current = failure?.write ?? current;
      if (failure !== undefined) throw failure.error;
      await checkpoint();
      onProgress?.(index + 1, writes.length);
    }
    for (current of writes) {
      if (textAt(current.path) !== current.before) throw new Error("it changed after it was read");
      fs.renameSync(stagingPath(current.path), current.path);
      renamed++;
    }
    await checkpoint();
  } catch (error) {
    await Promise.all(syncing);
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
        const descriptor = stage(path, before);
        try {
          fs.fsyncSync(descriptor);
        } finally {
          fs.closeSync(descriptor);
        }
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
