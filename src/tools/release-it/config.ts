import { syntaxOf } from "../../io/syntax/tree.js";
import type { ToolFolder } from "../release-tool.js";
import { fieldsOf } from "../shared/config-data.js";
import { scriptsOf } from "../shared/package-scripts.js";
import { argumentsTo, shellCommands } from "../shared/shell-script.js";
import {
  configInPackageJson,
  firstSource,
  readToolConfig,
  withEndings,
  type ToolConfig,
} from "../shared/tool-config.js";

export const OWN_PLUGIN = "release-floors/release-it";
export const NOTES_PLUGIN = "@release-it/conventional-changelog";

const ENDINGS = "js ts mjs cjs mts cts json jsonc json5 yaml yml toml";

export interface ReleaseItConfig {
  /** The config file, then package.json's key. release-it merges the two, and the first wins. */
  readonly layers: readonly ToolConfig[];
  readonly data: unknown;
  /** Whether a package script runs release-it. */
  readonly isScripted: boolean;
}

/** Looks where release-it's loader, c12, looks, and in its order. */
export async function findConfig(folder: ToolFolder): Promise<ReleaseItConfig> {
  const calls = scriptsOf(folder.packageJson)
    .flatMap(({ text }) => shellCommands(text))
    .map((command) => argumentsTo(/(?:^|\/)release-it(?:@.*)?$/, command))
    .filter((words) => words !== undefined);
  const names = calls.map((words) => /(?:^| )(?:--config|-c)[ =](\S+)/.exec(words.join(" "))?.[1]);
  const name = names.includes(undefined) ? undefined : names[0];
  const places = [name ?? [], ".release-it"]
    .flat()
    .flatMap((stem) => [stem, `.config/${stem}`])
    .flatMap((stem) => [stem, `${stem}/index`])
    .flatMap((stem) => [stem, ...withEndings(stem, ENDINGS)]);
  const source = firstSource(folder, places);
  // c12 runs a file with no ending as JavaScript.
  const file =
    source && (await readToolConfig(source, /\w\.\w+$/.test(source.file) ? syntaxOf(source.file) : "module"));
  const layers = [file, configInPackageJson(folder.packageJson, "release-it")].filter(
    (layer) => layer !== undefined,
  );
  return { layers, data: merged(layers[0]?.data, layers[1]?.data), isScripted: calls.length > 0 };
}

function merged(upper: unknown, lower: unknown): unknown {
  const isMap = (value: unknown): boolean => fieldsOf(value) === value && !Array.isArray(value);
  if (!isMap(upper) || !isMap(lower)) return upper ?? lower;
  const keys = Object.keys({ ...fieldsOf(upper), ...fieldsOf(lower) });
  return Object.fromEntries(keys.map((key) => [key, merged(fieldsOf(upper)[key], fieldsOf(lower)[key])]));
}
