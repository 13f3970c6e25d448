import { loadParser } from "../../io/syntax/parse.js";
import { child, stringOf } from "../../io/syntax/tree.js";
import { named } from "./find-file.js";
import type { VersionFileKind } from "./version-file-kind.js";

/** An Ansible collection. */
export const GALAXY: VersionFileKind = {
  scheme: "semver",
  find: named("galaxy.yml", async (source) => {
    const [root] = (await loadParser("yaml"))(source);
    return { version: stringOf(child(root, "version")) };
  }),
};
