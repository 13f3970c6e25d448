import { setImmediate } from "node:timers/promises";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Throws if a signal has asked the process to end. */
export type Checkpoint = () => Promise<void>;

/** Delays Ctrl-C and its like until a task has cleaned up after itself. The task learns of one at its checkpoints. */
export async function withSignalsDelayed(task: (checkpoint: Checkpoint) => Promise<void>): Promise<void> {
  let received: NodeJS.Signals | undefined;
  const listener = (signal: NodeJS.Signals): void => {
    received ??= signal;
  };
  for (const signal of SIGNALS) process.on(signal, listener);
  try {
    await task(async () => {
      // Signals are delivered between two turns of the event loop.
      await setImmediate();
      await setImmediate();
      if (received !== undefined) throw new Error(`${received} stopped the command`);
    });
  } finally {
    for (const signal of SIGNALS) process.off(signal, listener);
    // Listening took away the signal's default, which is to end the process.
    if (received !== undefined && process.listenerCount(received) === 0) process.kill(process.pid, received);
  }
}
