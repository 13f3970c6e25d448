import { child } from "../../io/syntax/tree.js";
import { insertEntries } from "../../io/write/insert.js";
import type { Wiring } from "../release-tool.js";
import { fieldsOf, stringsAt, valueAt } from "../shared/config-data.js";
import { runsCut } from "../shared/package-scripts.js";
import { shellCommands } from "../shared/shell-script.js";
import type { ToolConfig } from "../shared/tool-config.js";
import { OWN_PLUGIN, type ReleaseItConfig } from "./config.js";

const ENTRY = { [OWN_PLUGIN]: {} };

export function wireReleaseIt({ layers }: ReleaseItConfig): Wiring {
  const [config] = layers;
  if (config === undefined)
    return {
      newFile: { file: ".release-it.json", after: `${JSON.stringify({ plugins: ENTRY }, undefined, 2)}\n` },
    };
  if (layers.some(isWired)) return {};
  const { source, editable } = config;
  if (editable === undefined) {
    const lines = source.file.endsWith(".toml")
      ? `[plugins."${OWN_PLUGIN}"]`
      : `plugins: {\n    "${OWN_PLUGIN}": {},\n  },`;
    return { byHand: `Add the plugin to ${source.file}:\n  ${lines}` };
  }
  const plugins = child(editable.root, "plugins");
  return {
    edits: [
      plugins
        ? insertEntries(editable, plugins, ENTRY)
        : insertEntries(editable, editable.root, { plugins: ENTRY }),
    ],
  };
}

function isWired({ source, data, editable }: ToolConfig): boolean {
  if (editable === undefined)
    return /^(?!\s*(?:#|\/\/)).*release-floors(?:\/release-it| --apply)/m.test(source.text);
  const hooks = Object.values(fieldsOf(valueAt(data, "hooks"))).flatMap((hook) => stringsAt(hook));
  return OWN_PLUGIN in fieldsOf(valueAt(data, "plugins")) || hooks.flatMap(shellCommands).some(runsCut);
}
