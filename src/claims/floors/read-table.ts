import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, type Config } from "../../io/config/read-config.js";
import { InputError } from "../../io/input-error.js";
import { LIMITS } from "../../io/limits.js";
import type { Folders } from "../../io/read/location.js";
import { readSource, requireInside } from "../../io/read/read-file.js";
import { loadParser, onlyDocument, type Parse } from "../../io/syntax/parse.js";
import type { Source } from "../../io/syntax/source.js";
import { syntaxOf, type Node } from "../../io/syntax/tree.js";
import type { TableFloor } from "../../rule/floors/model.js";
import { SEMVER } from "../../versions/semver.js";
import type { Versioning } from "../../versions/versioning.js";
import { parseFloors } from "./parse-rows.js";

const EXTENSIONS = ["ts", "mts", "cts", "js", "mjs", "cjs", "json", "jsonc", "yaml", "yml"];

export const DEFAULT_TABLES: readonly string[] = ["src/floors", "floors"].flatMap((stem) =>
  EXTENSIONS.map((extension) => `${stem}.${extension}`),
);

export interface Table {
  readonly source: Source;
  /** Absent in a YAML file that has only comments. */
  readonly root: Node | undefined;
  readonly floors: readonly TableFloor[];
}

export function loadTableParser(file: string): Promise<Parse> {
  return loadParser(syntaxOf(file), "floors");
}

export function tableCandidates({ table }: Config): readonly string[] {
  return table === undefined ? DEFAULT_TABLES : [table];
}

export function findTable({ cwd }: Folders, config: Config): string | undefined {
  if (config.table !== undefined) return config.table;
  const found = DEFAULT_TABLES.filter((file) => existsSync(join(cwd, file)));
  if (found.length > 1) {
    throw new InputError(
      `${found.join(" and ")} could each be the table. Name one as "table" in ${CONFIG_FILE}.`,
    );
  }
  return found[0];
}

export function isInstalledTable(file: string | undefined): boolean {
  return file?.split(/[\\/]/).includes("node_modules") ?? false;
}

export async function readTable(
  folders: Folders,
  config: Config,
  versions: Versioning = SEMVER,
): Promise<Table | undefined> {
  const file = findTable(folders, config);
  if (file === undefined) return undefined;
  if (isInstalledTable(file)) {
    throw new InputError(
      `this is an installed package's table, so its pins are not this project's to check or write. To check bundles against it, run "release-floors validate".`,
      file,
    );
  }
  const source = readSource(folders, file, LIMITS.parsedBytes, `"table" in ${CONFIG_FILE}`);
  return parseTable(requireInside(folders, source), versions);
}

export async function parseTable(source: Source, versions: Versioning = SEMVER): Promise<Table> {
  const root = onlyDocument(source, (await loadTableParser(source.file))(source));
  if (root !== undefined) return { source, root, floors: parseFloors(source, root, versions) };
  const syntax = syntaxOf(source.file);
  if (syntax === "yaml") return { source, root, floors: [] };
  const reason =
    syntax === "json"
      ? "this file is empty. A table with no floors is {}."
      : `no table is exported. Write "export const floors = { … }", or a default export.`;
  throw new InputError(reason, source.file, 1);
}

export function noTableError(): InputError {
  return new InputError(
    `There is no floors table (src/floors.* or floors.*, or "table" in ${CONFIG_FILE}). Run "release-floors init" to make one, or set "table" if it has moved. To check version notes such as @since, run "release-floors audit".`,
  );
}
