import { join } from "node:path";
import { LIMITS } from "../limits.js";
import type { Folders } from "../read/location.js";
import { readSourceIfThere } from "../read/read-file.js";
import { loadParser } from "../syntax/parse.js";
import { errorAt } from "../syntax/source.js";
import { child, dataOf, itemsOf, refuseDuplicateKeys, type Node } from "../syntax/tree.js";
import type { ConfigProblem, Settings } from "./schema.js";
import { placeholderRule, type PlaceholderRule } from "./placeholder-rule.js";
import { compilePattern, globsOf, type ErrorAtKey, type Globs } from "./values.js";

export const CONFIG_FILE = "release-floors.json";

interface AnnotationConfig {
  /** Where the built-in styles are looked for. Absent for every tracked file. */
  readonly files: Globs | undefined;
  readonly styles: readonly (Globs & {
    readonly pattern: RegExp;
    readonly role: "added" | "changed" | "deprecated" | "removed" | undefined;
  })[];
}

export interface Config {
  readonly table?: string | undefined;
  readonly changelog?: Globs | false | undefined;
  readonly tag?: readonly string[] | undefined;
  readonly versionFile?:
    | { readonly file: string; readonly pattern: RegExp | undefined; readonly error: ErrorAtKey }
    | undefined;
  readonly skipped?: readonly string[] | undefined;
  readonly prereleases?: readonly string[] | undefined;
  readonly mirrors?: Globs | undefined;
  readonly placeholders: readonly PlaceholderRule[];
  readonly annotations?: AnnotationConfig | undefined;
  /** With no setting, `audit` uses "count". */
  readonly deadlines?: boolean | "count" | undefined;
  /** Without `files`, in every file that can be API. */
  readonly requireAnnotations?: { readonly files: Globs | undefined } | undefined;
  readonly baseline?: { readonly version: string; readonly error: ErrorAtKey } | undefined;
  readonly manifests?: (Globs & { readonly key: string }) | undefined;
}

/** A config file: its own settings, and at a workspace's root, those for every package. */
export interface ConfigLayers {
  readonly own: Partial<Config> | undefined;
  readonly packages: Partial<Config> | undefined;
}

export async function readConfig(folders: Folders): Promise<Config> {
  return { placeholders: [], ...(await readConfigLayers(folders)).own };
}

export async function readConfigLayers(folders: Folders, folder = folders.cwd): Promise<ConfigLayers> {
  const source = readSourceIfThere(folders, join(folder, CONFIG_FILE), LIMITS.parsedBytes);
  if (source === undefined) return { own: undefined, packages: undefined };
  const [parse, { validateConfig }] = await Promise.all([loadParser("json"), import("./schema.js")]);
  const [root] = parse(source);
  if (root !== undefined) refuseDuplicateKeys(source, root);
  const at =
    (...path: ConfigProblem["path"]): ErrorAtKey =>
    (reason) =>
      errorAt(source, nearest(root, path)?.start ?? 0, reason);

  const result = validateConfig(dataOf(root));
  if ("problem" in result) throw at(...result.problem.path)(result.problem.reason);
  const { packages } = result.config;
  return {
    own: compile(result.config, at),
    packages: packages && compile(packages, (...path) => at("packages", ...path)),
  };
}

type KeyLocator = (...path: ConfigProblem["path"]) => ErrorAtKey;

/** Has only the keys that were written, so that it can be laid over other settings. */
function compile(settings: Settings, at: KeyLocator): Partial<Config> {
  const { table, changelog, tag, versionFile, mirrors, placeholders, annotations, manifests } = settings;
  const { requireAnnotations: required } = settings;
  const compiled: Partial<Config> = {
    table,
    skipped: settings.skipped,
    prereleases: settings.prereleases === undefined ? undefined : [settings.prereleases].flat(),
    tag: tag === undefined ? undefined : [tag].flat(),
    changelog:
      changelog === undefined || changelog === false ? changelog : globsOf(changelog, at("changelog")),
    versionFile: versionFile && {
      file: versionFile.file,
      pattern:
        versionFile.pattern === undefined
          ? undefined
          : compilePattern(versionFile.pattern, at("versionFile", "pattern")),
      error: at("versionFile"),
    },
    mirrors: mirrors === undefined ? undefined : globsOf(mirrors, at("mirrors")),
    placeholders: placeholders?.map((entry, index) => placeholderRule(entry, at("placeholders", index))),
    annotations: annotations ? annotationConfig(annotations, at) : undefined,
    deadlines: settings.deadlines,
    requireAnnotations: required
      ? { files: required === true ? undefined : globsOf(required, at("requireAnnotations")) }
      : undefined,
    baseline:
      settings.baseline === undefined ? undefined : { version: settings.baseline, error: at("baseline") },
    manifests: manifests && { ...globsOf(manifests.files, at("manifests", "files")), key: manifests.key },
  };
  return Object.fromEntries(Object.entries(compiled).filter(([key]) => key in settings));
}

function annotationConfig(
  written: Exclude<Settings["annotations"], false | undefined>,
  at: KeyLocator,
): AnnotationConfig {
  const entries = written === true ? [] : [written].flat();
  const globs = entries.filter((entry) => typeof entry === "string");
  return {
    files: globs.length > 0 ? globsOf(globs, at("annotations")) : undefined,
    styles: entries.flatMap((entry, index) => {
      const error = at("annotations", index);
      return typeof entry === "string"
        ? []
        : {
            ...globsOf(entry.files, error),
            pattern: compilePattern(entry.pattern, error),
            role: entry.role,
          };
    }),
  };
}

function nearest(node: Node | undefined, [step, ...rest]: ConfigProblem["path"]): Node | undefined {
  if (step === undefined) return node;
  const next = typeof step === "number" ? itemsOf(node)[step] : child(node, step);
  return next === undefined ? node : nearest(next, rest);
}
