import { join } from "node:path";
import { changesBetween, ON_DISK } from "../../../io/git/changes.js";
import type { Change } from "../../../io/git/raw-diff.js";
import type { Repository } from "../../../io/git/repository.js";
import { readContents, type Progress } from "../../../io/git/trees.js";
import { LIMITS } from "../../../io/limits.js";
import { peekBytes } from "../../../io/read/read-file.js";
import { WORK_TREE } from "../../../rule/timeline.js";
import type { ParseRevisions, Revision, RevisionPair, Unparsed } from "../identity/occurrence.js";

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

type Wanted = readonly [path: string, id: string | undefined];

const BATCH_CHARACTERS = 1024 * 1024;
const HAS_VERSION = /\d\.[\dv]/;

export interface Interest {
  /** Whether the first commit has something to follow in a file. */
  isFollowed(path: string): boolean;
  /** The steps are small, and a file with no placeholder may show what became of one. */
  readonly isThorough: boolean;
}

/**
 * The files that changed from each commit to the next in the list, which runs back in time and may start with
 * `WORK_TREE`. Only the revisions that can matter are kept in memory.
 */
export async function readSteps(
  archive: Archive,
  commits: readonly string[],
  interest: Interest,
): Promise<ChangedFile[][]> {
  const steps = (await readChanges(archive, commits)).map((changes) => changes.filter(archive.isRelevant));
  const revisions = new Map<string, Revision | undefined>();
  const revisionOf = (path: string, id: string | undefined): Revision | undefined =>
    revisions.get(`${id} ${path}`);
  const hadSome = ({ path, before }: Change): boolean =>
    Boolean(revisionOf(path, before)?.occurrences.length);
  const read = (wanted: readonly Wanted[], keeps: (revision: Revision) => boolean): Promise<void> =>
    readRevisions(archive, wanted, (id, revision) => {
      revisions.set(
        `${id} ${revision.path}`,
        revision.occurrences.length > 0 || keeps(revision) ? revision : undefined,
      );
    });

  const earlier = steps.flat().map(({ path, before }): Wanted => [path, before]);
  await read(earlier, ({ path, text }) => interest.isFollowed(path) && HAS_VERSION.test(text));

  // What came after matters only in a step that had something to inherit.
  const later = steps.flatMap((changes, index) =>
    changes.some(hadSome) ? changes.filter(({ path }) => index > 0 || !interest.isFollowed(path)) : [],
  );
  const needed = new Set(
    later.filter((change) => interest.isThorough || hadSome(change)).map(({ path }) => path),
  );
  const unread = later.filter(({ path, after }) =>
    needed.has(path) ? !revisionOf(path, after) : !revisions.has(`${after} ${path}`),
  );
  await read(
    unread.map(({ path, after }) => [path, after]),
    ({ path }) => needed.has(path),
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
  wanted: readonly Wanted[],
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
