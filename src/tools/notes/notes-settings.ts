import { InputError } from "../../io/input-error.js";
import type { ReleaseTool } from "../release-tool.js";
import { child, dataOf, itemsOf, stringOf, type Node } from "../../io/syntax/tree.js";

const RELEASE_IT_NOTES = "@release-it/conventional-changelog";
const SEMANTIC_RELEASE_NOTES = "@semantic-release/release-notes-generator";
const DEFAULT_PRESET = { name: "conventionalcommits" };

/** How the project's release tool renders its notes. */
export interface NotesSettings {
  /** Absent where the tool uses none, which lists every commit. */
  readonly preset: { readonly name: string } | undefined;
  /** The plugin that renders them, beside which the preset is installed. */
  readonly plugin?: string;
  readonly parser?: unknown;
  readonly writer?: unknown;
  /** Only commits that touch these count. Absent where the tool does not say. */
  readonly paths?: readonly string[];
  readonly notice?: string;
}

export function notesSettings({ name, config }: ReleaseTool): NotesSettings {
  if (config !== undefined && config.root === undefined) {
    const notice = `${config.source.file} is not run, so these notes use the ${DEFAULT_PRESET.name} preset and may differ from yours.`;
    return { preset: DEFAULT_PRESET, notice };
  }
  const plugins = child(config?.root, "plugins");
  if (name === "semantic-release") {
    const options = itemsOf(
      itemsOf(plugins).find((item) => stringOf(itemsOf(item)[0]) === SEMANTIC_RELEASE_NOTES),
    )[1];
    const preset = stringOf(child(options, "preset") ?? child(config?.root, "preset")) ?? "angular";
    const presetConfig = dataOf(child(options, "presetConfig") ?? child(config?.root, "presetConfig"));
    return { ...rendering(options), preset: { ...(presetConfig as object), name: preset }, paths: [] };
  }
  const options = name === "release-it" ? child(plugins, RELEASE_IT_NOTES) : undefined;
  if (options === undefined) return { preset: DEFAULT_PRESET };
  const paths = itemsOf(child(child(options, "gitRawCommitsOpts"), "path")).flatMap(
    (path) => stringOf(path) ?? [],
  );
  return {
    ...rendering(options),
    preset: presetOf(child(options, "preset"), config?.source.file),
    plugin: RELEASE_IT_NOTES,
    paths,
  };
}

function rendering(options: Node | undefined): Pick<NotesSettings, "parser" | "writer"> {
  // Functions in a config are not run, and must not blank out the preset's own.
  const known = (key: string): unknown => JSON.parse(JSON.stringify(dataOf(child(options, key)) ?? {}));
  return { parser: known("parserOpts"), writer: known("writerOpts") };
}

function presetOf(node: Node | undefined, file: string | undefined): NotesSettings["preset"] {
  if (node === undefined) return undefined;
  const name = stringOf(node) ?? stringOf(child(node, "name"));
  if (name === undefined)
    throw new InputError("the preset's name is not a plain string, and this config is never run.", file);
  return { ...(node.kind === "map" ? (dataOf(node) as object) : {}), name };
}
