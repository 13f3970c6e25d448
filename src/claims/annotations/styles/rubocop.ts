import type { Style } from "./style.js";
import { KEY_SHAPE, yamlValues } from "./yaml-key.js";

/** `VersionAdded:`, `VersionChanged:` and `VersionRemoved:` in a cop's default configuration. */
export const rubocop: Style = {
  files: /\.ya?ml$/i,
  hint: /Version(?:Added|Changed|Removed):/,
  typos: [
    {
      shape: KEY_SHAPE,
      tags: ["VersionAdded:", "VersionChanged:", "VersionRemoved:"],
      beside: /VersionAdded:|^ +Enabled:/m,
    },
  ],
  *find(file) {
    yield* yamlValues(file, "VersionAdded", "added");
    yield* yamlValues(file, "VersionChanged", "changed");
    yield* yamlValues(file, "VersionRemoved", "removed");
  },
};
