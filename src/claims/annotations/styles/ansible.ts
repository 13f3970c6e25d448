import { headOf, scopeAt } from "../../../outline/declaration.js";
import type { Outline } from "../../../outline/outline.js";
import { enclosingKey, place, wholeFile } from "../../../outline/subject.js";
import type { Subject } from "../../../rule/annotations/statement.js";
import type { Style } from "./style.js";
import { KEY_SHAPE, yamlValues } from "./yaml-key.js";

/** A string in the plugin itself, or the top key of a YAML file beside it. */
const OPENS_PLUGIN_DOCS = /^\w+ ?= ?r?["']{3}|^DOCUMENTATION:/;
/** In Python, `version_added: str` declares a field. */
const PYTHON_TYPE = /^(?:str|t\.|Optional|None)|[=|]/;

/** `version_added:` in a plugin's documentation. Ansible's sanity tests reject a patch release there. */
export const ansible: Style = {
  files: /\.(?:py|ya?ml)$/i,
  hint: /version_added:/,
  typos: [
    { shape: KEY_SHAPE, tags: ["version_added:"], beside: /DOCUMENTATION|version_added:|short_description:/ },
  ],
  *find(file) {
    // With this key in its mapping, the number is another collection's.
    const foreign = new Set(
      [...yamlValues(file, "version_added_collection", "added")].map(({ start }) =>
        mappingOf(file, file.lineOf(start)),
      ),
    );
    for (const match of yamlValues(file, "version_added", "added")) {
      const line = file.lineOf(match.start);
      if (foreign.has(mappingOf(file, line)) || PYTHON_TYPE.test(match.written)) continue;
      yield { ...match, subject: () => subjectOf(file, line), takesNoPatch: true };
    }
  },
};

/** The line that opens a key's mapping: its parent's, or its own if it starts an item of a list. */
function mappingOf(file: Outline, line: number): number | undefined {
  const [above] = file.ancestors(line);
  return headOf(file, line).startsWith("-") ? line : above;
}

function subjectOf(file: Outline, line: number): Subject {
  const [above] = file.ancestors(line);
  if (above === undefined || OPENS_PLUGIN_DOCS.test(file.line(above))) return wholeFile(file);
  const head = headOf(file, above);
  const item = /^- (?:name|key): ["']?([\w-]+)/.exec(head)?.[1];
  if (item !== undefined) return { kind: "key", name: item, scope: scopeAt(file, above) };
  const key = enclosingKey(file, line);
  // Attributes describe what a module could do long before they were listed.
  return key.scope === "attributes" ? place(head, key.scope) : key;
}
