import { findPaths, readContents, type ContentReader, type PathVersion } from "../../io/git/trees.js";
import { InputError } from "../../io/input-error.js";
import { LIMITS } from "../../io/limits.js";
import { pathFrom, rootPath } from "../../io/read/location.js";
import type { Parse } from "../../io/syntax/parse.js";
import { child, type Node } from "../../io/syntax/tree.js";
import type { ReleaseTree, TableEntries } from "../../rule/floors/model.js";
import type { ClaimQuery, History } from "../claim-query.js";
import type { EvidenceFile } from "./evidence.js";
import { tableEntries } from "./parse-rows.js";
import { DEFAULT_TABLES, loadTableParser } from "./read-table.js";

interface Seen {
  table: TableEntries | undefined;
  readonly evidenced: Set<string>;
}

/** Reads what each release's tree shows, with a number of git processes that does not depend on the tags. */
export async function traceFloors(
  query: ClaimQuery,
  { repository, commits: releases }: History,
  evidence: ReadonlyMap<string, EvidenceFile>,
): Promise<ReleaseTree[]> {
  const tags = releases.map((release) => ({ ...release, table: undefined, evidenced: new Set<string>() }));
  const tagsOf = ({ commits }: PathVersion): Seen[] => commits.flatMap((index) => tags[index] ?? []);
  const show = (version: PathVersion, floors: readonly string[]): void => {
    for (const { evidenced } of tagsOf(version)) for (const floor of floors) evidenced.add(floor);
  };

  const { current, former } = tablePaths(query);
  const commits = releases.map(({ commit }) => commit);
  const found = await findPaths(repository, commits, [...current, ...former, ...evidence.keys()]);
  const tables = found.filter(({ path, isFile }) => isFile && current.includes(path));
  const withTable = new Set(tables.flatMap((version) => version.commits));
  const moved = found
    .filter(({ path }) => former.includes(path))
    .map((version) => ({ ...version, commits: version.commits.filter((index) => !withTable.has(index)) }))
    .filter((version) => version.commits.length > 0);

  const requests: [PathVersion, ContentReader][] = [];
  const parsers = new Map<string, Parse>();
  for (const version of [...tables, ...moved]) {
    const parse = parsers.get(version.path) ?? (await loadTableParser(version.path));
    parsers.set(version.path, parse);
    const visit = (content: Buffer): void => {
      const root = parseOld(parse, version.path, content);
      // Under another name, only its shape tells a table from an unrelated file.
      if (former.includes(version.path) && !looksLikeTable(root)) return;
      const entries = tableEntries(root);
      for (const tag of tagsOf(version)) tag.table = entries;
    };
    requests.push([version, { maxBytes: LIMITS.parsedBytes, visit }]);
  }
  for (const version of found) {
    const { byPresence = [], byContent } = evidence.get(version.path) ?? {};
    show(version, byPresence);
    if (byContent === undefined) continue;
    requests.push([
      version,
      { maxBytes: LIMITS.textBytes, visit: (content) => show(version, byContent(content)) },
    ]);
  }
  await readContents(repository, requests, query.onProgress);
  return tags;
}

/** Where the table is, and the default places that it may have been moved from. */
function tablePaths({ location: folders, table }: ClaimQuery): Record<"current" | "former", string[]> {
  if (table === undefined || table.floors.every((floor) => floor.evidence !== undefined)) {
    return { current: [], former: [] };
  }
  const current = [rootPath(folders, table.source.file), pathFrom(folders.root, table.source.path)];
  const defaults = DEFAULT_TABLES.map((file) => rootPath(folders, file));
  return { current, former: defaults.filter((path) => !current.includes(path)) };
}

function parseOld(parse: Parse, file: string, content: Buffer): Node | undefined {
  try {
    return parse({ file, path: "", text: content.toString() })[0];
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function looksLikeTable(root: Node | undefined): boolean {
  return root?.kind === "map" && root.entries.every(({ value }) => child(value, "since") !== undefined);
}
