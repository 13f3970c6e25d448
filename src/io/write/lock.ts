import { closeSync, openSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { threadId } from "node:worker_threads";
import { errorCode, InputError } from "../input-error.js";
import { STAGING_PREFIX } from "./staging-name.js";

const LOCK_NAME = /^\.release-floors-(\d+)-\d+\.lock$/;
const PATIENCE_MS = 2000;

/** Writers in one thread would share a lock file, so they take turns. */
let lastInProcess: Promise<void> = Promise.resolve();

/**
 * Runs a write while no other runs in this repository. Each writer announces itself with a file named after its
 * process, and goes on only if it then sees no other living one. So a killed writer's file blocks nobody, and taking
 * over from it involves no race.
 */
export function withLock(root: string, write: () => Promise<void>): Promise<void> {
  const turn = lastInProcess.then(() => withLockFile(root, write));
  lastInProcess = turn.catch(() => {});
  return turn;
}

async function withLockFile(root: string, write: () => Promise<void>): Promise<void> {
  const own = `${STAGING_PREFIX}${process.pid}-${threadId}.lock`;
  const giveUpAt = Date.now() + PATIENCE_MS;
  for (;;) {
    rmSync(join(root, own), { force: true });
    closeSync(openSync(join(root, own), "wx"));
    let rival: string | undefined;
    try {
      rival = sweepLocks(root).find((name) => name !== own);
      if (rival === undefined) return await write();
    } finally {
      rmSync(join(root, own), { force: true });
    }
    if (Date.now() > giveUpAt) {
      throw new InputError(
        "another release-floors is writing here, so nothing was written. If none is, delete this file.",
        rival,
      );
    }
    await setTimeout(10 + Math.random() * 40);
  }
}

/** Removes the locks of processes that are gone, and returns the rest. */
export function sweepLocks(root: string): string[] {
  return readdirSync(root).filter((name) => {
    const pid = LOCK_NAME.exec(name)?.[1];
    if (pid === undefined) return false;
    if (isRunning(Number(pid))) return true;
    rmSync(join(root, name), { force: true });
    return false;
  });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}
