import type { Command } from "../command.js";
import type { FindingCode } from "../finding.js";

export interface Wording {
  readonly code: FindingCode;
  /** What was found, and why it matters. */
  readonly message: string;
  /** A command, or else what a person must do. */
  readonly fix: Command | string;
}

/** One entry for each kind of problem. */
export type Wordings<Problem extends { readonly kind: string }> = {
  readonly [Kind in Problem["kind"]]: (problem: Problem & { readonly kind: Kind }) => Wording;
};

export function quoted(words: readonly string[]): string {
  return words.map((word) => JSON.stringify(word)).join(" or ");
}

export const UNREAD_ADVICE = `If a tag is missing here, fetch it. A version that never went out belongs in "skipped" in release-floors.json.`;
