import { loadParser } from "../../io/syntax/parse.js";
import { child, dataOf, stringOf } from "../../io/syntax/tree.js";
import { named } from "./find-file.js";
import type { VersionFileKind } from "./version-file-kind.js";

export const PACKAGE_JSON: VersionFileKind = {
  scheme: "semver",
  find: named("package.json", async (source) => {
    const [root] = (await loadParser("json"))(source);
    const version = stringOf(child(root, "version"));
    // What "npm init" leaves, with nothing added that a published package needs.
    const isUntouched =
      version === "1.0.0" &&
      (stringOf(child(root, "main")) ?? "index.js") === "index.js" &&
      !["exports", "bin", "files", "types", "module"].some((field) => child(root, field));
    return {
      name: stringOf(child(root, "name")),
      version,
      isPrivate: isUntouched || dataOf(child(root, "private")) === true,
    };
  }),
};
