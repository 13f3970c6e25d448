import { tooLarge } from "../limits.js";
import { describeCommits } from "./describe-commits.js";
import { fetchMissing, readObjects } from "./objects.js";
import type { Repository } from "./repository.js";
import { GitError } from "./run.js";

/** What is at one path in some commits. */
export interface PathVersion {
  readonly path: string;
  readonly id: string;
  readonly isFile: boolean;
  /** Places in the list of commits that was asked about. */
  readonly commits: number[];
}

interface Wanted {
  readonly path: string;
  isTarget: boolean;
  /** Keyed by the name's bytes as Latin-1, which is the fastest way to read one out of a tree. */
  readonly children: Map<string, Wanted>;
}

/** For each distinct tree of a level: the folders that it is, and in which commits. */
type Level = Map<string, Map<Wanted, number[]>>;

/**
 * Looks paths up in many commits. It walks all their trees together, one process for each folder level, so a tree
 * that commits share is read once and no file's content is needed.
 */
export async function findPaths(
  repository: Repository,
  commits: readonly string[],
  paths: Iterable<string>,
): Promise<PathVersion[]> {
  const top = wantedTree(paths);
  if (top.children.size === 0) return [];
  const idBytes = (commits[0]?.length ?? 0) / 2;
  const found = new Map<string, PathVersion>();
  let level: Level = new Map();
  for (const [index, root] of (await rootTrees(repository, commits)).entries())
    descend(level, root, top, [index]);

  while (level.size > 0) {
    const names = [...level.keys()];
    const uses = [...level.values()];
    const below: Level = new Map();
    let read = 0;
    await fetchMissing(repository, names);
    await readObjects(repository, names, (tree, index) => {
      read++;
      const entries = tree.toString("latin1");
      for (const [folder, inCommits] of uses[index] ?? []) {
        for (let at = 0; at < entries.length;) {
          const nameStart = entries.indexOf(" ", at) + 1;
          const idStart = entries.indexOf("\0", nameStart) + 1;
          const wanted = folder.children.get(entries.slice(nameStart, idStart - 1));
          const mode = at;
          at = idStart + idBytes;
          if (wanted === undefined) continue;
          const id = tree.toString("hex", idStart, at);
          if (wanted.children.size > 0 && entries[mode] === "4") descend(below, id, wanted, inCommits);
          if (!wanted.isTarget) continue;
          const { path } = wanted;
          const version = found.get(id + path) ?? {
            path,
            id,
            isFile: entries.startsWith("100", mode),
            commits: [],
          };
          for (const commit of inCommits) version.commits.push(commit);
          found.set(id + path, version);
        }
      }
    });
    if (read < names.length) throw new GitError("the tree of a tag is missing from this clone");
    level = below;
  }
  return [...found.values()];
}

function wantedTree(paths: Iterable<string>): Wanted {
  const top: Wanted = { path: "", isTarget: false, children: new Map() };
  for (const path of paths) {
    let folder = top;
    for (const name of path.split("/")) {
      const key = Buffer.from(name).toString("latin1");
      const next = folder.children.get(key) ?? {
        path: folder === top ? name : `${folder.path}/${name}`,
        isTarget: false,
        children: new Map(),
      };
      folder.children.set(key, next);
      folder = next;
    }
    folder.isTarget = true;
  }
  return top;
}

function descend(level: Level, tree: string, folder: Wanted, commits: readonly number[]): void {
  const uses = level.get(tree) ?? new Map<Wanted, number[]>();
  const known = uses.get(folder) ?? [];
  for (const commit of commits) known.push(commit);
  level.set(tree, uses.set(folder, known));
}

export async function rootTrees(repository: Repository, commits: readonly string[]): Promise<string[]> {
  if (repository.promisor === undefined) return commits.map((commit) => `${commit}^{tree}`);
  // A fetch needs the trees' own ids.
  const facts = await describeCommits(repository, commits);
  return commits.map((commit) => facts.get(commit)?.tree ?? commit);
}

export interface ContentReader {
  readonly maxBytes: number;
  visit(content: Buffer, version: PathVersion): void;
}

export type Progress = (done: number, total: number) => void;

/** Hands each version's content to its reader, reading each distinct blob once. */
export async function readContents(
  repository: Repository,
  requests: readonly (readonly [PathVersion, ContentReader])[],
  onProgress?: Progress,
): Promise<void> {
  const byBlob = new Map<string, (readonly [PathVersion, ContentReader])[]>();
  for (const request of requests) {
    const [{ id, isFile }] = request;
    if (!isFile) continue;
    const sharing = byBlob.get(id) ?? [];
    sharing.push(request);
    byBlob.set(id, sharing);
  }
  const ids = [...byBlob.keys()];
  const readers = [...byBlob.values()];
  let done = 0;
  await fetchMissing(repository, ids);
  await readObjects(
    repository,
    ids,
    (content, index) => {
      for (const [version, reader] of readers[index] ?? []) reader.visit(content, version);
      done++;
      onProgress?.(done, ids.length);
    },
    (size, index) => {
      for (const [{ path, id }, { maxBytes }] of readers[index] ?? []) {
        if (size > maxBytes) throw tooLarge(path, maxBytes, `an old version (blob ${id})`);
      }
    },
  );
  if (done < ids.length) throw new GitError("a tagged file is missing from this clone");
}
