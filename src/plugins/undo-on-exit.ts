import { spawnSync } from "node:child_process";
import { putBack, type FileWrite } from "../io/write/write-files.js";
import { gitEnvironment, records } from "../io/git/run.js";
import { pathFrom } from "../io/read/location.js";

/**
 * Puts writes back if the process ends before a commit has taken them, and returns the function that cancels this.
 * release-it tells a plugin nothing when a later step fails, and nothing asynchronous can run at exit.
 */
export function undoOnExit(
  root: string,
  writes: readonly FileWrite[],
  say: (message: string) => void,
): () => void {
  const git = (args: string[], input?: string): string =>
    spawnSync("git", args, { cwd: root, env: gitEnvironment(), encoding: "utf8", input }).stdout ?? "";
  const head = git(["rev-parse", "HEAD"]);

  function undo(): void {
    cancel();
    if (git(["rev-parse", "HEAD"]) !== head) return;
    const unstaged = new Set(records(git(["diff", "--name-only", "-z"]), "\0"));
    const staged = writes.map(({ path }) => pathFrom(root, path)).filter((path) => !unstaged.has(path));
    const stuck = putBack(writes);
    if (staged.length > 0) git(["update-index", "-z", "--stdin"], `${staged.join("\0")}\0`);
    const except = stuck.length > 0 ? `, except in ${stuck.join(", ")}` : "";
    say(`The release was not committed, so release-floors put its pins back${except}.`);
  }

  function onSignal(signal: NodeJS.Signals): void {
    undo();
    // Listening removed the signal's default, which is to end the process.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  }

  function cancel(): void {
    process.off("exit", undo).off("SIGINT", onSignal).off("SIGTERM", onSignal);
  }

  process.on("exit", undo).on("SIGINT", onSignal).on("SIGTERM", onSignal);
  return cancel;
}
