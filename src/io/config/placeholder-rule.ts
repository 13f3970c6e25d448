import { SEMVER } from "../../versions/semver.js";
import { DEFAULT_FORMAT, FORMAT_FIELD, stamp } from "../../versions/stamp-format.js";
import type { ConfigFile } from "./schema.js";
import { compilePattern, globsOf, type ErrorAtKey, type Globs } from "./values.js";

export interface PlaceholderRule extends Globs {
  readonly pattern: RegExp;
  readonly format: string;
}

export function placeholderRule(
  entry: NonNullable<ConfigFile["placeholders"]>[number],
  error: ErrorAtKey,
): PlaceholderRule {
  const { token, format = DEFAULT_FORMAT } = entry;
  if ((token === undefined) === (entry.pattern === undefined)) {
    throw error(`a placeholder needs exactly one of "token" and "pattern".`);
  }
  const pattern = compilePattern(entry.pattern ?? token?.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&") ?? "", error);
  const unknownField = /\{[a-z]+\}/i.exec(format.replace(FORMAT_FIELD, "0"));
  if (unknownField !== null) {
    throw error(
      `unknown field ${unknownField[0]} in "format". The fields are {major}, {minor}, {patch} and {version}.`,
    );
  }
  if (stamp(format, "1.2.3", SEMVER).search(pattern) !== -1) {
    throw error(
      `what "format" writes still matches this placeholder, so every release would stamp it again.`,
    );
  }
  return { ...globsOf(entry.files, error), pattern, format };
}
