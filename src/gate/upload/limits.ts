const MIB = 1024 * 1024;

/** What the command line takes of a bundle's source, so that the gate gives the same answer. */
export const SOURCE_LIMITS = {
  parsedBytes: 4 * MIB,
  nesting: 100,
  aliasNodes: 100_000,
  patternSeconds: 5,
} as const;

/** Its message is the reason, as the end of a sentence. */
export class UnreadableSource extends Error {}

export function refuseLarge(size: number): void {
  if (size > SOURCE_LIMITS.parsedBytes)
    throw new UnreadableSource(`it is larger than the limit of ${SOURCE_LIMITS.parsedBytes / MIB} MiB.`);
}

let context: { task?: (() => unknown) | undefined } | undefined;

/** Only a vm's timeout can stop a regular expression that backtracks. It is not imported, since edge runtimes lack it. */
export function withinPatternTime<Result>(task: () => Result): Result {
  const vm = globalThis.process?.getBuiltinModule?.("node:vm");
  if (vm === undefined) return task();
  context ??= vm.createContext({});
  context.task = task;
  const timeout = SOURCE_LIMITS.patternSeconds * 1000;
  try {
    return vm.runInContext("task()", context, { timeout, displayErrors: false }) as Result;
  } catch (error) {
    if ((Object(error) as { code?: unknown }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new UnreadableSource(
      `a pattern ran past the limit of ${SOURCE_LIMITS.patternSeconds} seconds on it.`,
    );
  } finally {
    context.task = undefined;
  }
}
