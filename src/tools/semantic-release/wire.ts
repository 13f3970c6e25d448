import { child, itemsOf, type Node } from "../../io/syntax/tree.js";
import type { Edit } from "../../io/write/edit.js";
import { insertEntries, insertItem } from "../../io/write/insert.js";
import type { Wiring } from "../release-tool.js";
import { valueAt } from "../shared/config-data.js";
import type { ToolConfig } from "../shared/tool-config.js";
import { ANALYZER, GIT_PLUGIN, NOTES_PLUGIN, NPM_PLUGIN, OWN_PLUGIN, pluginsOf } from "./config.js";
import { commitsFile, DEFAULT_ASSETS } from "./git-assets.js";

type Editable = NonNullable<ToolConfig["editable"]>;

/** semantic-release's default list, with ours in its place. */
const DEFAULTS_AND_OWN = [ANALYZER, NOTES_PLUGIN, OWN_PLUGIN, NPM_PLUGIN, "@semantic-release/github"];

const uncommitted = (exec: string): string =>
  `Without ${GIT_PLUGIN}, what is published gets the pins and the repository does not. After each release that stamps one, record it in a pull request:\n  ${exec}release-floors repin`;

export function wireSemanticRelease(
  config: ToolConfig | undefined,
  tables: readonly string[],
  exec: string,
): Wiring {
  const editable = config?.editable;
  const list = child(editable?.root, "plugins");
  if (editable && list === undefined && !valueAt(config.data, "extends"))
    return {
      edits: [insertEntries(editable, editable.root, { plugins: DEFAULTS_AND_OWN })],
      byHand: uncommitted(exec),
    };
  if (editable === undefined || list?.kind !== "list")
    return config?.source.text.includes(OWN_PLUGIN) ? {} : { byHand: instructions(config, tables, exec) };

  const plugins = pluginsOf(config?.data);
  const names = plugins.map(({ name }) => name);
  // Before npm's and git's prepare steps, so that the packed files and the commit both get the pins.
  const firstToPack = names.findIndex((name) => name === GIT_PLUGIN || name === NPM_PLUGIN);
  const place = firstToPack === -1 ? names.length : Math.max(firstToPack, names.indexOf(NOTES_PLUGIN) + 1);
  const edits = names.includes(OWN_PLUGIN) ? [] : [insertItem(editable, list, OWN_PLUGIN, place)];

  const gitAt = names.indexOf(GIT_PLUGIN);
  const git = list.items[gitAt];
  if (git === undefined) return edits.length > 0 ? { edits, byHand: uncommitted(exec) } : {};
  const missed = tables.filter((table) => !commitsFile(plugins[gitAt]?.options["assets"], table));
  if (missed.length === 0) return { edits };
  const asset = assetEdit(editable, git, missed);
  return asset
    ? { edits: [...edits, asset] }
    : { edits, byHand: `Add ${listed(missed)} to the "assets" of ${GIT_PLUGIN}.` };
}

function instructions(config: ToolConfig | undefined, tables: readonly string[], exec: string): string {
  if (config === undefined)
    return `Create .releaserc.json with semantic-release's default plugins and ours:\n  { "plugins": [${listed(DEFAULTS_AND_OWN)}] }\n${uncommitted(exec)}`;
  return `Add "${OWN_PLUGIN}" to "plugins" in ${config.source.file}, after the plugin that writes the notes and before any that packs or commits files.\nIf you use ${GIT_PLUGIN}, add ${listed(tables)} to its "assets".`;
}

function listed(items: readonly string[]): string {
  return items.map((item) => JSON.stringify(item)).join(", ");
}

function assetEdit(config: Editable, git: Node, tables: readonly string[]): Edit | undefined {
  const options = git.kind === "map" ? git : itemsOf(git)[1];
  const assets = child(options, "assets") ?? child(config.root, "assets");
  // The plugin takes a list of globs as one asset, so several tables need one insertion.
  const [only, second] = tables;
  if (assets?.kind === "list") return insertItem(config, assets, only && !second ? only : [...tables]);
  if (assets !== undefined) return undefined;
  const all = [...DEFAULT_ASSETS, ...tables];
  if (options !== undefined) return insertEntries(config, options, { assets: all });
  if (git.kind !== "string") return undefined;
  const text = `["${GIT_PLUGIN}", { "assets": [${listed(all)}] }]`;
  return { at: { source: config.source, start: git.start, end: git.end }, text, from: GIT_PLUGIN, to: text };
}
