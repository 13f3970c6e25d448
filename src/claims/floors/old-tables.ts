import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { CONFIG_FILE } from "../../io/config/read-config.js";
import { mapBlobs } from "../../io/git/blobs.js";
import { findFile } from "../../io/git/find-file.js";
import type { Repository } from "../../io/git/repository.js";
import { filesAt } from "../../io/git/search-tree.js";
import { findPaths, readContents, type ContentReader, type PathVersion } from "../../io/git/trees.js";
import { InputError } from "../../io/input-error.js";
import { LIMITS } from "../../io/limits.js";
import { isInside, pathFrom, rootPath } from "../../io/read/location.js";
import { loadParser } from "../../io/syntax/parse.js";
import { child, stringOf } from "../../io/syntax/tree.js";
import { WORK_TREE } from "../../rule/model.js";
import type { ClaimQuery, History } from "../claim-query.js";
import { revisionReader, type OldRow } from "./old-rows.js";
import { DEFAULT_TABLES, loadTableParser, type Table } from "./read-table.js";

export type OldTable = readonly OldRow[] | "no-table" | "unknown";

export interface OldTables {
  /** One for each commit. */
  readonly tables: readonly OldTable[];
  /** Every path that the table has had, from the root. */
  readonly paths: readonly string[];
}

/** The table as each commit has it, wherever it was kept at the time. */
export async function readOldTables(
  query: ClaimQuery,
  { repository, commits }: History,
  table: Table,
): Promise<OldTables> {
  const { location } = query;
  const ids = commits.map(({ commit }) => commit);
  const tables = ids.map((commit): OldTable => (commit === WORK_TREE ? rowsOf(table) : "no-table"));
  const paths = new Set([rootPath(location, table.source.file), pathFrom(location.root, table.source.path)]);
  const missing = (): number[] => tables.flatMap((old, at) => (old === "no-table" ? at : []));
  const find = async (wanted: readonly string[], among = missing()): Promise<PathVersion[]> => {
    const [only] = wanted;
    if (among.length === 0 || only === undefined) return [];
    const where = among.map((at) => ids[at] ?? "");
    const found = await (wanted.length === 1
      ? findFile(repository, where, only)
      : findPaths(repository, where, wanted));
    return found.map((version) => ({ ...version, commits: version.commits.map((at) => among[at] ?? 0) }));
  };

  /** Returns whether it found a table for some commit that had none. */
  async function read(
    found: readonly PathVersion[],
    isTable?: (rows: readonly OldRow[]) => boolean,
  ): Promise<boolean> {
    const before = missing().length;
    const requests: [PathVersion, ContentReader][] = [];
    const readers = await revisionReaders(found.map(({ path }) => path));
    for (const version of found.filter((candidate) =>
      candidate.commits.some((at) => tables[at] === "no-table"),
    )) {
      const visit = (content: Buffer): void => {
        const rows = readers(content.toString(), version.path);
        if (isTable !== undefined && !(rows && isTable(rows))) return;
        for (const at of version.commits) if (tables[at] === "no-table") tables[at] = rows ?? "unknown";
        paths.add(version.path);
      };
      requests.push([version, { maxBytes: LIMITS.parsedBytes, visit }]);
    }
    await readContents(repository, requests, query.onProgress);
    return missing().length < before;
  }

  await read(await find([...paths]));
  if (missing().length === 0) return { tables, paths: [...paths] };

  const defaults = DEFAULT_TABLES.map((file) => rootPath(location, file));
  const config = rootPath(location, CONFIG_FILE);
  const usual = await find([...defaults, config]);

  const configs = usual.filter(
    ({ path, isFile, commits: at }) =>
      path === config && isFile && at.some((one) => tables[one] === "no-table"),
  );
  for (const [file, among] of await configuredTables(repository, configs)) {
    const path = rootPath(location, file);
    if (isInside(path) && !paths.has(path)) await read(await find([path], among));
  }
  // Under another name, only its shape tells a table from an unrelated file.
  await read(
    usual.filter(({ path }) => defaults.includes(path)),
    looksLikeTable,
  );

  // The whole project may have moved to another folder.
  const names = new Set([...paths, ...defaults].map((path) => posix.basename(path)));
  const known = new Set(table.floors.map(({ name }) => name));
  const sharesRows = (rows: readonly OldRow[]): boolean =>
    looksLikeTable(rows) && rows.some(({ name = "" }) => known.has(name));
  for (let commit = ids[missing().at(-1) ?? -1]; commit !== undefined; commit = ids[missing().at(-1) ?? -1]) {
    const gone = (await filesAt(repository, commit)).filter(
      (path) => names.has(posix.basename(path)) && !existsSync(join(location.root, path)),
    );
    if (!(await read(await find(gone), sharesRows))) break;
  }
  return { tables, paths: [...paths] };
}

export function rowsOf({ floors }: Table): OldRow[] {
  return floors.map(({ name, since, held, keywords }) => ({ name, since, held, keywords: keywords.join() }));
}

export async function revisionReaders(
  paths: readonly string[],
): Promise<(text: string, path: string) => readonly OldRow[] | undefined> {
  const readers = new Map<string, ReturnType<typeof revisionReader>>();
  for (const path of new Set(paths)) readers.set(path, revisionReader(path, await loadTableParser(path)));
  return (text, path) => readers.get(path)?.(text);
}

function looksLikeTable(rows: readonly OldRow[]): boolean {
  return rows.every(({ since }) => since !== undefined);
}

/** Each `table` that an old config names, and the commits with such a config. */
async function configuredTables(
  repository: Repository,
  configs: readonly PathVersion[],
): Promise<Map<string, number[]>> {
  const parse = await loadParser("json");
  const tableIn = await mapBlobs(
    repository,
    new Map(configs.map(({ id, path }) => [id, path])),
    LIMITS.parsedBytes,
    (text, file) => {
      try {
        return stringOf(child(parse({ file, path: "", text })[0], "table"));
      } catch (error) {
        if (error instanceof InputError) return undefined;
        throw error;
      }
    },
  );
  const commitsOf = new Map<string, number[]>();
  for (const { id, commits } of configs) {
    const file = tableIn.get(id);
    if (file !== undefined) commitsOf.set(file, [...(commitsOf.get(file) ?? []), ...commits]);
  }
  return commitsOf;
}
