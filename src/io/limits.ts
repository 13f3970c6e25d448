import { InputError } from "./input-error.js";

const MIB = 1024 * 1024;

/** Input past these is refused at once. docs/reference.md states them. */
export const LIMITS = {
  /** A table, a config, a manifest or a bundle's source: anything parsed into a tree. */
  parsedBytes: 4 * MIB,
  /** A changelog, or a file searched for mirrors, placeholders or evidence. */
  textBytes: 64 * MIB,
  nesting: 100,
  placeholdersPerFile: 100_000,
  /** Operators in one JS expression. The native parser recurses on them, and cannot survive an overflow. */
  operatorChain: 1000,
  /** Nodes that YAML aliases may add to one file. */
  aliasNodes: 100_000,
  /** All evidence texts for one file, together. */
  evidenceBytes: MIB / 4,
  /** How long a user's regular expression may run on one batch of files. */
  patternSeconds: 5,
  /** How long a fetch into a partial clone may stay silent. */
  fetchSeconds: 10,
} as const;

export function tooLarge(file: string, maxBytes: number, what = "this file"): InputError {
  return new InputError(`${what} is larger than the limit of ${maxBytes / MIB} MiB.`, file);
}
