import { createHash } from "node:crypto";
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode, InputError, messageOf } from "../input-error.js";
import { isInside, pathFrom } from "../read/location.js";
import { sweepLocks, withLock } from "./lock.js";
import { STAGING_PREFIX } from "./staging-name.js";

export interface FileWrite {
  /** The name shown to users. */
  readonly file: string;
  readonly path: string;
  /** The text that the plan was made from. Absent for a new file. */
  readonly before: string | undefined;
  readonly after: string;
}

/**
 * The one place that changes a project's files: all of them or none. Each is staged beside its target, and then they
 * are renamed in order, so a kill leaves every file whole.
 */
export function writeFiles(root: string, writes: readonly FileWrite[]): void {
  if (writes.length === 0) {
    // A writer that was killed after its last rename left only its lock.
    sweepLocks(root);
    return;
  }
  refuseOutside(root, writes);
  withLock(root, () => {
    let renamed = 0;
    let current: FileWrite | undefined;
    try {
      for (current of writes) stage(current.path, current.after);
      for (current of writes) {
        if (textAt(current.path) !== current.before) throw new Error("it changed after it was read");
        fs.renameSync(stagingPath(current.path), current.path);
        renamed++;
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
  });
}

/** Undoes writes, and leaves alone any file that has changed since. Gives the files that it could not put back. */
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
        stage(path, before);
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

/** The same for every run, so that the next one replaces what a killed one left. */
function stagingPath(path: string): string {
  const digest = createHash("sha256").update(basename(path)).digest("hex");
  return join(dirname(path), `${STAGING_PREFIX}${digest.slice(0, 16)}.tmp`);
}

function stage(path: string, text: string): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  const staged = stagingPath(path);
  if (old === undefined) fs.mkdirSync(dirname(path), { recursive: true });
  if (fs.lstatSync(staged, { throwIfNoEntry: false })) fs.unlinkSync(staged);
  // "wx" never follows a symlink that stands in the staging file's place.
  const descriptor = fs.openSync(staged, "wx", old?.mode);
  try {
    fs.writeFileSync(descriptor, text);
    if (old === undefined) return;
    // Root, as in a container, would otherwise take the user's files over.
    if (process.getuid?.() === 0) fs.fchownSync(descriptor, old.uid, old.gid);
    fs.fchmodSync(descriptor, old.mode);
  } finally {
    fs.closeSync(descriptor);
  }
}

function discardStaged(path: string): void {
  try {
    fs.unlinkSync(stagingPath(path));
  } catch {
    // It was never made, or cannot be removed. The failure being reported matters more.
  }
}

function textAt(path: string): string | undefined {
  try {
    return fs.readFileSync(path, "utf8");
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}
