import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { CONFIG_FILE } from "../../io/config/read-config.js";
import { InputError } from "../../io/input-error.js";
import { LIMITS } from "../../io/limits.js";
import type { Folders } from "../../io/read/location.js";
import { readPackageJson } from "../../io/read/package-json.js";
import { readSource } from "../../io/read/read-file.js";
import type { Dependency } from "../../rule/requirements/model.js";
import { SEMVER } from "../../versions/semver.js";
import { DEFAULT_TABLES, parseTable, type Table } from "../floors/read-table.js";

/** A published package may have only the compiled table. */
const PUBLISHED_TABLES = [
  ...DEFAULT_TABLES,
  ...["dist", "lib"].flatMap((folder) =>
    ["js", "mjs", "cjs", "json"].map((type) => `${folder}/floors.${type}`),
  ),
];

/** Another project's table, which is only read: a path, an installed package, or a file in one. */
export function readEngineTable(folders: Folders, given: string): Promise<Table> {
  // Not `require.resolve`, which sees only the files that a package exports.
  const installs = createRequire(join(folders.cwd, CONFIG_FILE)).resolve.paths(given) ?? [];
  const places = [folders.cwd, ...installs].map((folder) => resolve(folder, given)).filter(existsSync);
  if (places.length === 0) throw new InputError("there is no such file or installed package.", given);
  const file = places
    .flatMap((path) =>
      statSync(path).isDirectory() ? PUBLISHED_TABLES.map((name) => join(path, name)) : path,
    )
    .find(existsSync);
  if (file === undefined)
    throw new InputError(
      `this has no floors.* at its top, or in src, dist or lib. Give --table the file's path.`,
      given,
    );
  return parseTable(readSource(folders, file, LIMITS.parsedBytes, "the engine's table"));
}

/** The package that such a table comes with. */
export async function packageOfTable({ source }: Table): Promise<Dependency> {
  for (let cwd = dirname(source.path); cwd !== dirname(cwd); cwd = dirname(cwd)) {
    const { name, version } = (await readPackageJson({ cwd, root: cwd })) ?? {};
    if (name === undefined) continue;
    return { engine: name, engineVersion: version && SEMVER.isDevelopment(version) ? undefined : version };
  }
  return { engineVersion: undefined };
}
