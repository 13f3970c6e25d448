import { loadParser } from "../../io/syntax/parse.js";
import { child, stringOf } from "../../io/syntax/tree.js";
import { named } from "./find-file.js";
import type { VersionFileKind } from "./version-file-kind.js";

export const COMPOSER: VersionFileKind = {
  find: named("composer.json", async (source) => {
    const [root] = (await loadParser("json"))(source);
    return { version: stringOf(child(root, "version")) };
  }),
};
