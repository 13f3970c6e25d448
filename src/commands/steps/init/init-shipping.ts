import { posix } from "node:path";
import { globTest } from "../../../io/read/listing.js";
import type { PackageJson } from "../../../io/read/package-json.js";
import { child, stringOf } from "../../../io/syntax/tree.js";
import { insertItem } from "../../../io/write/insert.js";
import type { Wiring } from "../../../tools/release-tool.js";
import { scriptsOf } from "../../../tools/shared/package-scripts.js";

/** Makes the published package contain a new table, which its code will import. */
export function shipTable(table: string, packageJson: PackageJson | undefined): Wiring {
  const files = child(packageJson?.root, "files");
  if (packageJson === undefined || files?.kind !== "list" || table.endsWith(".json")) return {};
  const globs = files.items
    .flatMap((item) => stringOf(item) ?? [])
    .flatMap((entry) => {
      const glob = posix.join(entry.replace(/^\//, ""), ".");
      return [glob, `${glob}/**`];
    });
  if (globTest(globs)(table)) return {};
  const isBuilt =
    table.endsWith(".ts") ||
    scriptsOf(packageJson).some(({ name }) => /^(?:build|compile|prepack|prepare|prepublish)/.test(name));
  if (isBuilt && table.startsWith("src/")) return {};
  if (table.endsWith(".ts"))
    return {
      byHand: `"files" in package.json does not publish ${table}. If your build leaves it out, move it to your sources and set "table" in release-floors.json.`,
    };
  return { edits: [insertItem({ source: packageJson.source, syntax: "json" }, files, table)] };
}
