import { changesIn, SUBMODULE, SYMLINK } from "../../../history/changes.js";
import type { ChangedPath, OldFile } from "../../../history/file-index.js";
import type { History } from "../../../history/history.js";
import { LIMITS } from "../../../io/limits.js";
import type { ParseRevision, Revision, RevisionPair } from "./identity/occurrence.js";

/** Where the past of some tokens is read from. */
export interface TokenSource {
  readonly history: History;
  /** The files with tokens that git does not track. */
  readonly untracked: readonly string[];
  /** Whether a changed file might be where a token came from. */
  readonly isRelevant: (change: ChangedPath) => boolean;
  readonly parse: ParseRevision;
}

export interface ChangedFile extends RevisionPair {
  readonly path: string;
  /** What it had before cannot be read. */
  readonly isHidden: boolean;
}

const HAS_VERSION = /\d\.[\dv]/;

export interface Interest {
  /** Whether the first commit has something to follow in a file. */
  isFollowed(path: string): boolean;
  /** The steps are small, and a file with no token may show what became of one. */
  readonly isThorough: boolean;
}

/**
 * The files that changed from each commit to the next in the list, which runs back in time and may start with
 * `WORK_TREE`. Only the revisions that can matter are kept in memory.
 */
export async function readSteps(
  { history, untracked, isRelevant, parse }: TokenSource,
  commits: readonly string[],
  interest: Interest,
): Promise<ChangedFile[][]> {
  const pairs = commits.slice(1).map((older, at) => [older, commits[at] ?? older] as const);
  const steps = (await changesIn(history, pairs, untracked)).map((changes) =>
    changes.filter((change) =>
      change.before?.blob === SUBMODULE ? change.after === undefined : isRelevant(change),
    ),
  );
  const revisions = new Map<string, Revision | undefined>();
  const keyOf = (file: OldFile | undefined): string => `${file?.blob} ${file?.path}`;
  const revisionOf = (file: OldFile | undefined): Revision | undefined => revisions.get(keyOf(file));
  const hadSome = ({ before }: ChangedPath): boolean => Boolean(revisionOf(before)?.occurrences.length);
  async function read(
    files: readonly (OldFile | undefined)[],
    keeps: (revision: Revision) => boolean,
  ): Promise<void> {
    await history.read(
      files.filter((file) => file !== undefined),
      {
        maxBytes: LIMITS.textBytes,
        refusesLarger: true,
        read(bytes, path, blob) {
          const revision = parse(path, bytes.includes(0) ? "" : bytes.toString());
          revisions.set(
            keyOf({ path, blob }),
            revision.occurrences.length > 0 || keeps(revision) ? revision : undefined,
          );
        },
      },
    );
  }

  await read(
    steps.flat().map(({ before }) => before),
    ({ path, text }) => interest.isFollowed(path) && HAS_VERSION.test(text),
  );

  // What came after matters only in a step that had something to inherit.
  const later = steps.flatMap((changes, index) =>
    changes.some(hadSome) ? changes.filter(({ path }) => index > 0 || !interest.isFollowed(path)) : [],
  );
  const needed = new Set(
    later.filter((change) => interest.isThorough || hadSome(change)).map(({ path }) => path),
  );
  const unread = later.filter(({ path, after }) =>
    needed.has(path) ? !revisionOf(after) : !revisions.has(keyOf(after)),
  );
  await read(
    unread.map(({ after }) => after),
    ({ path }) => needed.has(path),
  );
  return steps.map((changes) =>
    changes.map(({ path, before, after }) => ({
      path,
      before: revisionOf(before),
      after: revisionOf(after),
      isHidden: before !== undefined && before.blob !== SYMLINK && !revisions.has(keyOf(before)),
    })),
  );
}
