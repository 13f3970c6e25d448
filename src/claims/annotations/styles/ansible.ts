import type { Style } from "./style.js";
import { yamlValues } from "./yaml-key.js";

/** `version_added:` in a plugin's documentation. */
export const ansible: Style = {
  hint: /version_added:/,
  *find(file) {
    if (!/\.(?:py|ya?ml)$/i.test(file.path)) return;
    for (const match of yamlValues(file, "version_added", "added")) {
      // With this key beside it, the number is another collection's.
      const line = file.lineOf(match.start);
      const isForeign = [line - 1, line + 1].some((near) =>
        file.line(near).includes("version_added_collection"),
      );
      // In Python, `version_added: str` declares a field.
      if (!isForeign && !/^(?:str|t\.|Optional|None)|[=|]/.test(match.written))
        yield { ...match, takesNoPatch: true };
    }
  },
};
