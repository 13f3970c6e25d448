import { LIMITS } from "../limits.js";
import type { Folders } from "../read/location.js";
import { readSourceIfThere } from "../read/read-file.js";
import { loadParser } from "../syntax/parse.js";
import { errorAt } from "../syntax/source.js";
import { child, dataOf, itemsOf, refuseDuplicateKeys, type Node } from "../syntax/tree.js";
import type { ConfigProblem } from "./schema.js";
import { placeholderRule, type PlaceholderRule } from "./placeholder-rule.js";
import { globsOf, type ErrorAtKey, type Globs } from "./values.js";

export const CONFIG_FILE = "release-floors.json";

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
