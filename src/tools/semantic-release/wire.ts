import { child, dataOf, itemsOf, stringOf, type Node } from "../../io/syntax/tree.js";
import type { Edit } from "../../io/write/edit.js";
import { insertEntries, insertItem } from "../../io/write/insert.js";
import type { ToolConfig } from "../release-tool.js";
import type { Wiring, WiringSite } from "../wiring.js";
import { commitsFile, DEFAULT_ASSETS, GIT_PLUGIN, OWN_PLUGIN } from "./git-assets.js";

export function wireSemanticRelease({ tool: { config }, table }: WiringSite): Wiring {
  const gitLine = JSON.stringify([GIT_PLUGIN, { assets: [...DEFAULT_ASSETS, table] }]).replace(
    /[,:]/g,
    "$& ",
  );
  const plugins = child(config?.root, "plugins");
  if (config === undefined || config.syntax === "module" || plugins?.kind !== "list") {
    if (config?.source.text.includes(OWN_PLUGIN)) return {};
    const where = config?.source.file ?? "your semantic-release config";
    return {
      byHand: `Add these to "plugins" in ${where}, after the plugin that writes the notes:\n  "${OWN_PLUGIN}",\n  ${gitLine}`,
    };
  }

  const names = plugins.items.map((item) => stringOf(itemsOf(item)[0]) ?? stringOf(child(item, "path")));
  const gitAt = names.indexOf(GIT_PLUGIN);
  // Before npm's and git's prepare steps, so that the packed files and the commit both get the pins.
  const firstToPack = names.findIndex((name) => name === GIT_PLUGIN || name === "@semantic-release/npm");
  const afterNotes = names.indexOf("@semantic-release/release-notes-generator") + 1;
  const place = firstToPack === -1 ? names.length : Math.max(firstToPack, afterNotes);
  const edits = names.includes(OWN_PLUGIN) ? [] : [insertItem(config, plugins, OWN_PLUGIN, place)];

  const git = plugins.items[gitAt];
  if (git === undefined) {
    return {
      edits,
      byHand: `Install ${GIT_PLUGIN}, so that the pins are committed, and end "plugins" with:\n  ${gitLine}`,
    };
  }
  const options = git.kind === "map" ? git : itemsOf(git)[1];
  if (commitsFile(dataOf(child(options, "assets") ?? child(config.root, "assets")), table)) return { edits };
  const asset = assetEdit(config, git, options, table, gitLine);
  return asset
    ? { edits: [...edits, asset] }
    : { edits, byHand: `Add "${table}" to the "assets" of ${GIT_PLUGIN}.` };
}

function assetEdit(
  config: ToolConfig,
  git: Node,
  options: Node | undefined,
  table: string,
  gitLine: string,
): Edit | undefined {
  const assets = child(options, "assets") ?? child(config.root, "assets");
  if (assets !== undefined) return assets.kind === "list" ? insertItem(config, assets, table) : undefined;
  if (options !== undefined) return insertEntries(config, options, { assets: [...DEFAULT_ASSETS, table] });
  if (git.kind !== "string") return undefined;
  return {
    at: { source: config.source, start: git.start, end: git.end },
    text: gitLine,
    from: GIT_PLUGIN,
    to: gitLine,
  };
}
