import { insertEntries } from "../../io/write/insert.js";
import { child } from "../../io/syntax/tree.js";
import type { Wiring, WiringSite } from "../wiring.js";

const PLUGIN = "release-floors/release-it";

export function wireReleaseIt({ tool: { config } }: WiringSite): Wiring {
  if (config === undefined) {
    return {
      newFile: {
        file: ".release-it.json",
        after: `${JSON.stringify({ plugins: { [PLUGIN]: {} } }, undefined, 2)}\n`,
      },
    };
  }
  const { source, syntax, root } = config;
  const text = root === undefined ? source.text : source.text.slice(root.start, root.end);
  if (/^[^#\n]*release-floors(?:\/release-it| --apply)/m.test(text)) return {};
  if (syntax === "module") {
    const lines = source.file.endsWith(".toml")
      ? `[plugins."${PLUGIN}"]`
      : `plugins: {\n    "${PLUGIN}": {},\n  },`;
    return { byHand: `Add the plugin to ${source.file}:\n  ${lines}` };
  }
  const plugins = child(root, "plugins");
  return {
    edits: [
      plugins
        ? insertEntries(config, plugins, { [PLUGIN]: {} })
        : insertEntries(config, root, { plugins: { [PLUGIN]: {} } }),
    ],
  };
}
