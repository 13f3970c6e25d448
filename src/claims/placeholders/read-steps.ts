import { join } from "node:path";
import { changesBetween, ON_DISK, type Change } from "../../io/git/changes.js";
import type { Repository } from "../../io/git/repository.js";
import { readContents, type Progress } from "../../io/git/trees.js";
import { LIMITS } from "../../io/limits.js";
import { peekBytes } from "../../io/read/read-file.js";
import { WORK_TREE } from "../../rule/model.js";
import type { RevisionPair } from "./compare-revisions.js";
import type { ParseRevisions, Revision, Unparsed } from "./occurrence.js";

/** Where the past is read from. */
export interface Archive {
  readonly repository: Repository;
  /** How the work tree differs from HEAD, untracked files included. */
  readonly uncommitted: readonly Change[];
  /** Whether a changed file might be where a placeholder came from. */
  readonly isRelevant: (change: Change) => boolean;
  readonly parse: ParseRevisions;
  readonly onProgress?: Progress | undefined;
}

export interface ChangedFile extends RevisionPair {
  readonly path: string;
}

const BATCH_CHARACTERS = 1024 * 1024;

/**
 * The files that changed from each commit to the one before it in the list, which may start with `WORK_TREE`. Only
 * the revisions that can matter are kept in memory.
 */
export async function readSteps(archive: Archive, commits: readonly string[]): Promise<ChangedFile[][]> {
  const steps = (await readChanges(archive, commits)).map((changes) => changes.filter(archive.isRelevant));
  const revisions = new Map<string, Revision | undefined>();
  const revisionOf = (path: string, id: string | undefined): Revision | undefined =>
    revisions.get(`${id} ${path}`);
  const hadSome = ({ path, before }: Change): boolean =>
    Boolean(revisionOf(path, before)?.occurrences.length);

  async function read(
    wanted: readonly (readonly [string, string | undefined])[],
    keep: ReadonlySet<string>,
  ): Promise<void> {
    await readRevisions(archive, wanted, (id, revision) => {
      const isKept = revision.occurrences.length > 0 || keep.has(revision.path);
      revisions.set(`${id} ${revision.path}`, isKept ? revision : undefined);
    });
  }

  await read(
    steps.flat().map(({ path, before }) => [path, before]),
    new Set(),
  );
  // What came after matters only in a step that had something to inherit.
  const later = steps.filter((changes) => changes.some(hadSome)).flat();
  const unread = later.filter((change) =>
    hadSome(change)
      ? !revisionOf(change.path, change.after)
      : !revisions.has(`${change.after} ${change.path}`),
  );
  await read(
    unread.map(({ path, after }) => [path, after]),
    new Set(later.filter(hadSome).map(({ path }) => path)),
  );
  return steps.map((changes) =>
    changes.map(({ path, before, after }) => ({
      path,
      before: revisionOf(path, before),
      after: revisionOf(path, after),
    })),
  );
}

async function readChanges(
  { repository, uncommitted }: Archive,
  commits: readonly string[],
): Promise<Change[][]> {
  const ids = commits.map((commit) => (commit === WORK_TREE ? (repository.head ?? commit) : commit));
  const pairs = ids.slice(1).map((older, index) => [ids[index] ?? older, older] as const);
  const diffs = (
    await changesBetween(
      repository,
      pairs.filter(([newer, older]) => newer !== older),
    )
  ).values();
  return pairs.map(([newer, older], index) => {
    const committed = newer === older ? [] : (diffs.next().value ?? []);
    if (commits[index] !== WORK_TREE || commits[index + 1] === WORK_TREE) return committed;
    const byPath = new Map(committed.map((change) => [change.path, change]));
    for (const change of uncommitted)
      byPath.set(change.path, { ...(byPath.get(change.path) ?? change), after: change.after });
    return [...byPath.values()];
  });
}

async function readRevisions(
  { repository, parse, onProgress }: Archive,
  wanted: readonly (readonly [path: string, id: string | undefined])[],
  visit: (id: string, revision: Revision) => void,
): Promise<void> {
  let batch: (Unparsed & { id: string })[] = [];
  let size = 0;
  function flush(): void {
    for (const [index, revision] of parse(batch).entries()) visit(batch[index]?.id ?? "", revision);
    batch = [];
    size = 0;
  }
  function add(content: Buffer, { path, id }: { path: string; id: string }): void {
    if (content.includes(0)) return;
    batch.push({ path, id, text: content.toString() });
    size += content.length;
    if (size >= BATCH_CHARACTERS) flush();
  }

  const reader = { maxBytes: LIMITS.textBytes, visit: add };
  const blobs = wanted.flatMap(([path, id]) =>
    id === undefined || id === ON_DISK ? [] : { path, id, isFile: true, commits: [] },
  );
  await readContents(
    repository,
    blobs.map((blob) => [blob, reader]),
    onProgress,
  );
  for (const [path, id] of wanted) {
    const content =
      id === ON_DISK ? peekBytes(join(repository.root, path), path, LIMITS.textBytes) : undefined;
    if (content !== undefined) add(content, { path, id: ON_DISK });
  }
  flush();
}
