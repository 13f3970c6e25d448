import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { History } from "../../history/history.js";
import type { Reader } from "../../history/read-files.js";
import { CONFIG_FILE } from "../../io/config/read-config.js";
import { InputError } from "../../io/input-error.js";
import { LIMITS } from "../../io/limits.js";
import { isInside, pathFrom, rootPath, type Folders } from "../../io/read/location.js";
import { loadParser } from "../../io/syntax/parse.js";
import { child, stringOf } from "../../io/syntax/tree.js";
import { groupBy } from "../../collections/group-by.js";
import { WORK_TREE, type Release } from "../../rule/timeline.js";
import { revisionReader, type OldRow } from "./old-rows.js";
import { DEFAULT_TABLES, loadTableParser, type Table } from "./read-table.js";

export interface OldTables {
  /** By commit. A release that has no table has no entry. */
  readonly tables: ReadonlyMap<string | undefined, readonly OldRow[] | "unreadable">;
  /** Every path that the table has had, from the root. */
  readonly paths: readonly string[];
}

/** The table as some releases have it, wherever it was kept at the time. By default, as all of them do. */
export async function readOldTables(
  folders: Folders,
  history: History,
  table: Table,
  only?: readonly Release[],
): Promise<OldTables> {
  const tables: Map<string | undefined, readonly OldRow[] | "unreadable"> = new Map();
  tables.set(WORK_TREE, rowsOf(table));
  const paths = new Set([rootPath(folders, table.source.file), pathFrom(folders.root, table.source.path)]);
  const missing = (): Release[] =>
    (only ?? history.timeline.readable).filter(({ commit }) => !tables.has(commit));

  /** Returns whether it found a table for some release that had none. */
  async function read(
    wanted: readonly string[],
    isTable?: (rows: readonly OldRow[]) => boolean,
    among = missing(),
  ): Promise<boolean> {
    const before = tables.size;
    const index = await history.index(wanted, among);
    const found = wanted.filter((path) => among.some(({ commit }) => index.at(path, commit)));
    const survey = await history.surveyIn(index, found, await rowReader(found), among);
    for (const path of found) {
      const seenIn = survey(path);
      for (const release of among) {
        const rows = tables.has(release.commit) ? "no file" : seenIn(release);
        if (rows === "no file" || (isTable !== undefined && (rows === "unreadable" || !isTable(rows))))
          continue;
        tables.set(release.commit, rows);
        paths.add(path);
      }
    }
    return tables.size > before;
  }

  await read([...paths]);
  if (missing().length === 0) return { tables, paths: [...paths] };

  for (const [file, among] of await configuredTables(history, rootPath(folders, CONFIG_FILE), missing())) {
    const path = rootPath(folders, file);
    if (isInside(path) && !paths.has(path)) await read([path], undefined, among);
  }
  // Under another name, only its shape tells a table from an unrelated file.
  const defaults = DEFAULT_TABLES.map((file) => rootPath(folders, file));
  await read(defaults, looksLikeTable);

  if (only !== undefined) return { tables, paths: [...paths] };

  // The whole project may have moved to another folder.
  const names = new Set([...paths, ...defaults].map((path) => posix.basename(path)));
  const known = new Set(table.floors.map(({ name }) => name));
  const sharesRows = (rows: readonly OldRow[]): boolean =>
    looksLikeTable(rows) && rows.some(({ name = "" }) => known.has(name));
  for (let last = missing().slice(-1); last.length > 0; last = missing().slice(-1)) {
    const gone = (await history.index([""], last))
      .filesAt(last[0]?.commit)
      .map(({ path }) => path)
      .filter((path) => names.has(posix.basename(path)) && !existsSync(join(folders.root, path)));
    if (!(await read(gone, sharesRows))) break;
  }
  return { tables, paths: [...paths] };
}

export function rowsOf({ floors }: Pick<Table, "floors">): OldRow[] {
  return floors.map(({ name, since, deprecated, removed, held, evidence, keywords }) => ({
    name,
    since,
    deprecated,
    removed,
    held,
    evidence,
    keywords: keywords.join(),
  }));
}

export async function rowReader(paths: readonly string[]): Promise<Reader<readonly OldRow[]>> {
  const readers = new Map<string, ReturnType<typeof revisionReader>>();
  for (const path of new Set(paths)) readers.set(path, revisionReader(path, await loadTableParser(path)));
  return {
    maxBytes: LIMITS.parsedBytes,
    refusesLarger: true,
    read: (bytes, path) => readers.get(path)?.(bytes.toString()),
  };
}

function looksLikeTable(rows: readonly OldRow[]): boolean {
  return rows.every(({ since }) => since !== undefined);
}

/** Each `table` that an old config names, and the releases with such a config. */
async function configuredTables(
  history: History,
  config: string,
  releases: readonly Release[],
): Promise<Map<string, Release[]>> {
  const parse = await loadParser("json");
  function read(bytes: Buffer, file: string): { readonly table: string | undefined } | undefined {
    try {
      return {
        table: stringOf(child(parse({ file, path: "", text: bytes.toString() })[0], "table")),
      };
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
  const seenIn = (await history.survey([config], { maxBytes: LIMITS.parsedBytes, read }, releases))(config);
  return groupBy(
    releases.flatMap((release) => {
      const seen = seenIn(release);
      return typeof seen === "object" && seen.table !== undefined ? [[seen.table, release] as const] : [];
    }),
  );
}
