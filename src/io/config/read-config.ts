import { messageOf, type InputError } from "../input-error.js";
import { LIMITS } from "../limits.js";
import { DEFAULT_FORMAT, FORMAT_FIELD, stamp } from "../../versions/stamp-format.js";
import { loadParser } from "../syntax/parse.js";
import { errorAt } from "../syntax/source.js";
import { child, dataOf, itemsOf, refuseDuplicateKeys, type Node } from "../syntax/tree.js";
import type { ConfigFile, ConfigProblem } from "./schema.js";
import { readSourceIfThere } from "../read/read-file.js";
import type { Folders } from "../read/location.js";

export const CONFIG_FILE = "release-floors.json";

type ErrorAtKey = (reason: string) => InputError;

/** Globs, and a way to blame the line that gave them. */
export interface Globs {
  readonly globs: readonly string[];
  readonly error: ErrorAtKey;
}

export interface PlaceholderRule extends Globs {
  readonly pattern: RegExp;
  readonly format: string;
}

export interface Config {
  readonly table?: string | undefined;
  readonly changelog?: Globs | false | undefined;
  readonly tag?: string | undefined;
  readonly mirrors?: Globs | undefined;
  readonly placeholders: readonly PlaceholderRule[];
  readonly manifests?: (Globs & { readonly key: string }) | undefined;
}

export async function readConfig(folders: Folders): Promise<Config> {
  const source = readSourceIfThere(folders, CONFIG_FILE, LIMITS.parsedBytes);
  if (source === undefined) return { placeholders: [] };
  const [parse, { validateConfig }] = await Promise.all([loadParser("json"), import("./schema.js")]);
  const [root] = parse(source);
  if (root !== undefined) refuseDuplicateKeys(source, root);
  const at =
    (...path: ConfigProblem["path"]): ErrorAtKey =>
    (reason) =>
      errorAt(source, nearest(root, path)?.start ?? 0, reason);

  const result = validateConfig(dataOf(root));
  if ("problem" in result) throw at(...result.problem.path)(result.problem.reason);
  const { table, changelog, tag, mirrors, placeholders = [], manifests } = result.config;
  return {
    table,
    tag,
    changelog:
      changelog === undefined || changelog === false ? changelog : globsOf(changelog, at("changelog")),
    mirrors: mirrors === undefined ? undefined : globsOf(mirrors, at("mirrors")),
    placeholders: placeholders.map((entry, index) => placeholderRule(entry, at("placeholders", index))),
    manifests: manifests && { ...globsOf(manifests.files, at("manifests", "files")), key: manifests.key },
  };
}

function nearest(node: Node | undefined, [step, ...rest]: ConfigProblem["path"]): Node | undefined {
  if (step === undefined) return node;
  const next = typeof step === "number" ? itemsOf(node)[step] : child(node, step);
  return next === undefined ? node : nearest(next, rest);
}

function globsOf(written: string | readonly string[], error: ErrorAtKey): Globs {
  return { globs: [written].flat(), error };
}

function placeholderRule(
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
  if (stamp(format, "1.2.3").search(pattern) !== -1) {
    throw error(
      `what "format" writes still matches this placeholder, so every release would stamp it again.`,
    );
  }
  return { ...globsOf(entry.files, error), pattern, format };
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
