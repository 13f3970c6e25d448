import { existsSync } from "node:fs";
import { join } from "node:path";
import type { PackageJson } from "../../io/read/package-json.js";
import { child, stringOf, syntaxOf } from "../../io/syntax/tree.js";

export interface TableSite {
  readonly cwd: string;
  readonly packageJson: PackageJson | undefined;
  /** Its version is kept in another ecosystem's files. */
  readonly isOtherLanguage: boolean;
  /** Whether the project can import release-floors. If not, naming its types would break the build. */
  readonly hasTypes: boolean;
}

/** A table that the project's own language can import. Every language but JavaScript and TypeScript reads JSON. */
export function newTableName({ cwd, packageJson, isOtherLanguage }: TableSite): string {
  const has = (path: string): boolean => existsSync(join(cwd, path));
  const isTypeScript = has("tsconfig.json") || has("src/index.ts");
  if (isOtherLanguage || (!isTypeScript && packageJson?.version === undefined)) return "floors.json";
  return `${has("src") ? "src/" : ""}floors.${isTypeScript ? "ts" : "js"}`;
}

export function emptyTable(file: string, { packageJson, hasTypes }: TableSite): string {
  const syntax = syntaxOf(file);
  if (syntax === "json") return "{}\n";
  if (syntax === "yaml") return "# Version floors. Add one with: release-floors add NAME --keyword WORD\n";
  if (file.endsWith("ts")) {
    return hasTypes
      ? `import type { Floors } from "release-floors";\n\nexport const floors = {} as const satisfies Floors;\n`
      : "export const floors = {} as const;\n";
  }
  const packageIsEsm = stringOf(child(packageJson?.root, "type")) === "module";
  const isEsm = file.endsWith(".mjs") || (packageIsEsm && !file.endsWith(".cjs"));
  const type = hasTypes ? `/** @satisfies {import("release-floors").Floors} */\n` : "";
  return `${type}${isEsm ? "export const floors" : "exports.floors"} = {};\n`;
}
