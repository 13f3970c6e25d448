import type { Style } from "./style.js";
import { yamlValues } from "./yaml-key.js";

/** `VersionAdded:` and `VersionChanged:` in a cop's default configuration. */
export const rubocop: Style = {
  hint: /Version(?:Added|Changed):/,
  *find(file) {
    if (!/\.ya?ml$/i.test(file.path)) return;
    yield* yamlValues(file, "VersionAdded", "added");
    yield* yamlValues(file, "VersionChanged", "changed");
  },
};
