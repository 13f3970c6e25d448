import { createHash } from "node:crypto";
import fs from "node:fs";
import { basename, dirname, sep } from "node:path";
import { errorCode } from "../input-error.js";
import { STAGING_PREFIX } from "./staging-name.js";

/** The same for every run, so that the next one replaces what a killed one left. */
export function stagingPath(path: string): string {
  const digest = createHash("sha256").update(basename(path)).digest("hex");
  return `${dirname(path)}${sep}${STAGING_PREFIX}${digest.slice(0, 16)}.tmp`;
}

/** Writes a file's next text beside it, with its mode and owner. `flush` syncs it too. */
export function stage(path: string, text: string, flush = false): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  if (old === undefined) fs.mkdirSync(dirname(path), { recursive: true });
  const descriptor = create(stagingPath(path), old?.mode);
  try {
    fs.writeFileSync(descriptor, text);
    // Root, as in a container, would otherwise take the user's files over.
    if (old !== undefined && process.getuid?.() === 0) fs.fchownSync(descriptor, old.uid, old.gid);
    if (old !== undefined) fs.fchmodSync(descriptor, old.mode);
    if (flush) fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** "wx" never follows a symlink that is in the staging file's place. */
function create(path: string, mode: number | undefined): number {
  try {
    return fs.openSync(path, "wx", mode);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
    fs.unlinkSync(path);
    return fs.openSync(path, "wx", mode);
  }
}

/** Without this, a power cut after the rename could leave the file empty. */
export async function syncStaged(path: string): Promise<void> {
  // Windows syncs only what is open for writing. Elsewhere that would fail on a read-only file.
  const descriptor = fs.openSync(stagingPath(path), process.platform === "win32" ? "r+" : "r");
  try {
    await new Promise<void>((resolve, reject) =>
      fs.fsync(descriptor, (error) => (error ? reject(error) : resolve())),
    );
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Keeps files open while they are replaced. Freeing a replaced file's blocks may wait for the disk, and this moves that
 * wait from each rename to closes that run in parallel. Windows cannot replace an open file.
 */
export async function whileOpen(paths: readonly string[], replace: () => void): Promise<void> {
  const descriptors: number[] = [];
  try {
    for (const path of process.platform === "win32" ? [] : paths)
      if (fs.existsSync(path)) descriptors.push(fs.openSync(path, "r"));
    replace();
  } finally {
    await Promise.all(
      descriptors.map((descriptor) => new Promise((resolve) => fs.close(descriptor, resolve))),
    );
  }
}

export function discardStaged(path: string): void {
  try {
    fs.unlinkSync(stagingPath(path));
  } catch {
    // It was never made, or cannot be removed. The failure being reported matters more.
  }
}
