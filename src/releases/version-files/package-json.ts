import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadParser } from "../../io/syntax/parse.js";
import { child, dataOf, stringOf, type Node } from "../../io/syntax/tree.js";
import { named } from "./find-file.js";
import type { VersionFileKind } from "./version-file-kind.js";

export const PACKAGE_JSON: VersionFileKind = {
  scheme: "semver",
  find: named("package.json", async (source) => {
    const [root] = (await loadParser("json"))(source);
    return {
      name: stringOf(child(root, "name")),
      version: stringOf(child(root, "version")),
      isPrivate: dataOf(child(root, "private")) === true || !offersCode(root, dirname(source.path)),
    };
  }),
};

/** `npm init` sets "main" to an index.js that need not exist, or to the first script that it finds. */
function offersCode(root: Node | undefined, folder: string): boolean {
  if (["exports", "bin", "files", "types", "module"].some((field) => child(root, field))) return true;
  const main = stringOf(child(root, "main")) ?? "index.js";
  if (main === "index.js") return existsSync(join(folder, main));
  return !/^(?:gulpfile|gruntfile|\.\w)|\.config\./i.test(main);
}
