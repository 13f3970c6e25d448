import { LIMITS } from "../io/limits.js";
import { isAtOrUnder } from "../io/read/location.js";
import type { Release } from "../rule/timeline.js";
import type { OldFile } from "./file-index.js";
import type { History } from "./history.js";

/** Asks for a file of a release that contains one of some texts. */
export interface Search {
  readonly release: Release;
  /** Searches that share this function share its work. */
  readonly among: (path: string) => boolean;
  /** With none, any file among those will do. */
  readonly texts: readonly string[];
  /** A file that does not count, though it is among those. */
  readonly skips?: (path: string) => boolean;
}

/** Makes a function that tells which of some texts are in a file. */
export type FinderOf = (
  texts: readonly string[],
) => (bytes: Buffer, path: string, blob: string) => Iterable<string>;

/** Answers all the searches from one pass over the files that they name. Each answer is a path, or undefined. */
export async function searchReleases(
  history: History,
  searches: readonly Search[],
  finderOf: FinderOf,
): Promise<(string | undefined)[]> {
  if (searches.length === 0) return [];
  const asked = new Set(searches.map(({ release }) => release.commit));
  const releases = history.timeline.readable.filter(({ commit }) => asked.has(commit));
  const index = await history.index([history.folder], releases);
  const lists = new Map<
    Search["among"],
    { readonly paths: string[]; readonly files: Map<Release, OldFile[]> }
  >();
  const filesOf = ({ release, among }: Search): OldFile[] => {
    const list = lists.get(among) ?? {
      paths: [...index.paths].filter((path) => isAtOrUnder(path, history.folder) && among(path)),
      files: new Map<Release, OldFile[]>(),
    };
    const files =
      list.files.get(release) ?? list.paths.flatMap((path) => index.at(path, release.commit) ?? []);
    lists.set(among, list);
    list.files.set(release, files);
    return files;
  };

  const wanted = new Set([...new Set(searches.filter(({ texts }) => texts.length > 0).map(filesOf))].flat());
  const find = finderOf([...new Set(searches.flatMap(({ texts }) => texts))]);
  const contents = await history.read(wanted, {
    maxBytes: LIMITS.parsedBytes,
    read(bytes, path, blob) {
      const found = bytes.includes(0) ? [] : [...find(bytes, path, blob)];
      // A slice of the text would keep all of it in memory.
      return found.length > 0 ? structuredClone(found) : undefined;
    },
  });
  const having = new Map<string, Set<OldFile>>();
  for (const file of wanted)
    for (const text of contents(file) ?? [])
      having.set(text, (having.get(text) ?? new Set<OldFile>()).add(file));

  return searches.map((search) => {
    const { release, among, texts, skips = () => false } = search;
    const candidates =
      texts.length === 0 ? filesOf(search) : texts.flatMap((text) => [...(having.get(text) ?? [])]);
    return candidates.find(
      (file) => index.at(file.path, release.commit) === file && among(file.path) && !skips(file.path),
    )?.path;
  });
}
