import { syntaxOf } from "../../io/syntax/tree.js";
import type { ToolFolder } from "../release-tool.js";
import { fieldsOf, listAt, stringAt } from "../shared/config-data.js";
import {
  configInPackageJson,
  firstSource,
  readToolConfig,
  withEndings,
  type ToolConfig,
} from "../shared/tool-config.js";

export const OWN_PLUGIN = "release-floors/semantic-release";
export const ANALYZER = "@semantic-release/commit-analyzer";
export const NOTES_PLUGIN = "@semantic-release/release-notes-generator";
export const NPM_PLUGIN = "@semantic-release/npm";
export const GIT_PLUGIN = "@semantic-release/git";

/** Where semantic-release's loader, cosmiconfig, looks after package.json, in its order. */
const PLACES = [
  ...[".releaserc", ".config/releaserc"].flatMap((stem) => [
    stem,
    ...withEndings(stem, "json yaml yml js ts cjs mjs"),
  ]),
  ...withEndings("release.config", "js ts cjs mjs"),
];

export async function findConfig(folder: ToolFolder): Promise<ToolConfig | undefined> {
  const inPackage = configInPackageJson(folder.packageJson, "release");
  if (inPackage !== undefined) return inPackage;
  const source = firstSource(folder, PLACES, ({ text }) => text.trim() !== "");
  if (source === undefined) return undefined;
  const isJson = source.file.endsWith("releaserc") && /^\s*\{\s*["}]/.test(source.text);
  return readToolConfig(source, isJson ? "json" : syntaxOf(source.file));
}

export interface Plugin {
  readonly name: string | undefined;
  /** Its own options over the config's top-level ones, as semantic-release passes them. */
  readonly options: Readonly<Record<string, unknown>>;
}

/** Each entry of a list is a name, a pair of name and options, or options with a `path`. */
export function pluginsOf(config: unknown, list = "plugins"): Plugin[] {
  return listAt(config, list).map((entry) => {
    const [first, second] = listAt(entry);
    const isNamed = typeof first === "string";
    return {
      name: isNamed ? first : stringAt(first, "path"),
      options: { ...fieldsOf(config), ...fieldsOf(isNamed ? second : first) },
    };
  });
}
