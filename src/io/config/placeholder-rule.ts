import { SEMVER } from "../../versions/semver.js";
import { FORMAT_FIELD, stamp } from "../../versions/stamp-format.js";
import type { ConfigFile } from "./schema.js";
import { compilePattern, globsOf, type ErrorAtKey, type Globs } from "./values.js";

export interface PlaceholderRule extends Globs {
  /** The literal text. Absent when the user gave a pattern. */
  readonly token: string | undefined;
  readonly pattern: RegExp;
  readonly format: string | undefined;
}

/** Cased letters only, since scripts without case, such as Chinese, put no space around a word. */
const IN_WORD = String.raw`[\p{LC}\d]`;

export function placeholderRule(
  entry: NonNullable<ConfigFile["placeholders"]>[number],
  error: ErrorAtKey,
): PlaceholderRule {
  const { token, format } = entry;
  if ((token === undefined) === (entry.pattern === undefined)) {
    throw error(`a placeholder needs exactly one of "token" and "pattern".`);
  }
  const pattern = token === undefined ? compilePattern(entry.pattern ?? "", error) : wholeWord(token);
  const unknownField = /\{[a-z]+\}/i.exec(format?.replace(FORMAT_FIELD, "0") ?? "");
  if (unknownField !== null) {
    throw error(
      `unknown field ${unknownField[0]} in "format". The fields are {major}, {minor}, {patch}, {short} and {version}.`,
    );
  }
  if (stamp(format, "1.2.3", SEMVER).search(pattern) !== -1) {
    throw error(
      `what "format" writes still matches this placeholder, so every release would stamp it again.`,
    );
  }
  return { ...globsOf(entry.files, error), token, pattern, format };
}

export function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}

/** A `v` may lead the token. The literal comes first, which lets the search skip ahead. */
function wholeWord(token: string): RegExp {
  const literal = escapeRegExp(token);
  const has = (edge: string): boolean => new RegExp(edge, "u").test(token);
  const opening = has(`^${IN_WORD}`) ? `(?<=(?<!${IN_WORD}_{0,3})[vV]?${literal})` : "";
  const closing = has(`${IN_WORD}$`) ? `(?!_{0,3}${IN_WORD})` : "";
  return new RegExp(literal + opening + closing, "gu");
}
