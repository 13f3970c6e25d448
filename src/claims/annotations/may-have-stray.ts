import type { PlaceholderRule } from "../../io/config/placeholder-rule.js";
import { ANY_HINT } from "./styles/index.js";

const HINT_AND_REST = new RegExp(`(?:${ANY_HINT.source})(.{0,100})`, "g");
const STARTS_WITH_VERSION = /^[\s:"'}]*v?\d+(?:\.\d+)+(?![\w?]|\.\S)/;

/**
 * False when each annotation of a file plainly has a version, or a token that is stamped. Every file with placeholders
 * passes through here, and nearly all of them need no parsing.
 */
export function mayHaveStrayToken(bytes: Buffer, rules: readonly PlaceholderRule[]): boolean {
  const text = bytes.toString("latin1");
  HINT_AND_REST.lastIndex = 0;
  for (let match; (match = HINT_AND_REST.exec(text));) {
    const rest = match[1] ?? "";
    if (STARTS_WITH_VERSION.test(rest)) continue;
    const line = match[0];
    if (!rules.some(({ token, pattern }) => token !== undefined && line.search(pattern) !== -1)) return true;
  }
  return false;
}
