import { existsSync } from "node:fs";
import { join } from "node:path";
import type { FileWrite } from "../../io/write/write-files.js";
import type { PackageJson } from "../../io/read/package-json.js";
import { child, stringOf, syntaxOf } from "../../io/syntax/tree.js";

/** An empty table that the project's own language can import. Every other language reads JSON. */
export function newTable(
  cwd: string,
  packageJson: PackageJson | undefined,
  configured: string | undefined,
): Pick<FileWrite, "file" | "after"> {
  const has = (path: string): boolean => existsSync(join(cwd, path));
  const script = `${has("src") ? "src/" : ""}floors.${has("tsconfig.json") ? "ts" : "js"}`;
  const file =
    configured ?? (packageJson?.version !== undefined || has("tsconfig.json") ? script : "floors.json");
  return { file, after: emptyTable(file, stringOf(child(packageJson?.root, "type")) === "module") };
}

function emptyTable(file: string, packageIsEsm: boolean): string {
  const syntax = syntaxOf(file);
  if (syntax === "json") return "{}\n";
  if (syntax === "yaml") return "# Version floors. Add one with: release-floors add NAME --keyword WORD\n";
  if (file.endsWith("ts"))
    return `import type { Floors } from "release-floors";\n\nexport const floors = {} as const satisfies Floors;\n`;
  const isEsm = file.endsWith(".mjs") || (packageIsEsm && !file.endsWith(".cjs"));
  return `/** @satisfies {import("release-floors").Floors} */\n${isEsm ? "export const floors" : "exports.floors"} = {};\n`;
}
