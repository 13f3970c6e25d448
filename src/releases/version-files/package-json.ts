import { loadParser } from "../../io/syntax/parse.js";
import { child, dataOf, stringOf } from "../../io/syntax/tree.js";
import { named } from "./find-file.js";
import type { VersionFileKind } from "./version-file-kind.js";

export const PACKAGE_JSON: VersionFileKind = {
  scheme: "semver",
  find: named("package.json", async (source) => {
    const [root] = (await loadParser("json"))(source);
    return {
      name: stringOf(child(root, "name")),
      version: stringOf(child(root, "version")),
      isPrivate: dataOf(child(root, "private")) === true,
    };
  }),
};
