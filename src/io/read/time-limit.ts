import { createContext, Script } from "node:vm";
import { errorCode, InputError } from "../input-error.js";
import { LIMITS } from "../limits.js";

let context: { task?: (() => void) | undefined } | undefined;
const runTask = new Script("task()");

/** Runs a user's regular expression over files. Only a vm's timeout can stop one that backtracks without end. */
export function matchEach<Item extends { readonly file: string }>(
  items: readonly Item[],
  match: (item: Item) => void,
): void {
  if (items.length === 0) return;
  let current: Item | undefined;
  context ??= createContext({});
  context.task = () => {
    for (current of items) match(current);
  };
  try {
    runTask.runInContext(context, { timeout: LIMITS.patternSeconds * 1000, displayErrors: false });
  } catch (error) {
    if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const reason = `a "pattern" ran past the limit of ${LIMITS.patternSeconds} seconds on this file. Simplify the pattern.`;
    throw new InputError(reason, current?.file);
  } finally {
    context.task = undefined;
  }
}
