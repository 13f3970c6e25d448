import { InputError, messageOf } from "../input-error.js";

/** Makes an error that points at the config line which gave a value. */
export type ErrorAtKey = (reason: string) => InputError;

export interface Globs {
  readonly globs: readonly string[];
  readonly error: ErrorAtKey;
  /** Set on globs that a workspace gives every package. It hears of each glob, and one that matches nothing is no error. */
  readonly onMatch?: ((glob: string, matched: boolean) => void) | undefined;
}

export function globsOf(written: string | readonly string[], error: ErrorAtKey): Globs {
  return { globs: [written].flat(), error };
}

export function compilePattern(written: string, error: ErrorAtKey): RegExp {
  let pattern: RegExp;
  try {
    pattern = new RegExp(written, "gm");
  } catch (cause) {
    throw error(`"pattern" does not compile. ${messageOf(cause)}.`);
  }
  if ("".search(pattern) !== -1) throw error(`"pattern" matches empty text, so it would match everywhere.`);
  return pattern;
}
