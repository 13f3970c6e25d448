import type { Repository } from "../io/git/repository.js";
import { diffTrees, SUBMODULE, type CommitPair } from "../io/git/tree-diffs.js";
import { foldersOf } from "../io/read/location.js";
import { groupBy } from "../collections/group-by.js";
import { oncePer } from "../collections/once-per.js";
import { firstPlace } from "../collections/first-place.js";

/** One version of a file. */
export interface OldFile {
  /** From the root. */
  readonly path: string;
  /** A blob's id, or a word for what has none, such as `SUBMODULE`. */
  readonly blob: string;
}

export function fileOf(path: string, blob: string | undefined): OldFile | undefined {
  return blob ? { path, blob } : undefined;
}

/** A path that differs between two trees. A side is absent where nothing is at the path. */
export interface ChangedPath {
  readonly path: string;
  readonly before: OldFile | undefined;
  readonly after: OldFile | undefined;
}

/** From the commit at `place` on, a path has this blob, or nothing. */
interface BlobRun {
  readonly path: string;
  readonly blob: string | undefined;
  readonly place: number;
}

/** What each path was in each of some commits. Only the changes are kept, so files that stay the same cost nothing. */
export class FileIndex {
  readonly #runs = new Map<string, BlobRun[]>();
  /** For each commit, the paths that differ from the commit before it. */
  readonly #changed: BlobRun[][][];
  readonly #places: ReadonlyMap<string | undefined, number>;
  /** The places of some commits in ascending order, and where each commit is among those. */
  readonly #among = oncePer((commits: ReadonlySet<string | undefined>) => {
    const known = [...commits]
      .flatMap((commit) => (this.covers(commit) ? [[commit, this.#places.get(commit)!] as const] : []))
      .sort(([, left], [, right]) => left - right);
    return {
      places: known.map(([, place]) => place),
      ranks: new Map(known.map(([commit], rank) => [commit, rank])),
    };
  });
  #byFolder: ReadonlyMap<string, readonly string[]> | undefined;

  private constructor(commits: readonly string[]) {
    this.#places = new Map(commits.map((commit, place) => [commit, place]));
    this.#changed = commits.map(() => []);
  }

  /** `paths` are files and folders, and `keeps` chooses among what is in them. */
  static async read(
    repository: Repository,
    commits: readonly string[],
    paths: readonly string[],
    keeps: (path: string) => boolean,
  ): Promise<FileIndex> {
    const distinct = [...new Set(commits)];
    const index = new FileIndex(distinct);
    const pairs = distinct.map((commit, place): CommitPair => [distinct[place - 1], commit]);
    await diffTrees(repository, {
      pairs: paths.length === 0 ? [] : pairs,
      paths,
      visit(place, path, _before, blob) {
        let runs = index.#runs.get(path);
        if (runs === undefined && keeps(path)) index.#runs.set(path, (runs = []));
        if (runs === undefined) return;
        runs.push({ path: runs[0]?.path ?? path, blob, place });
        index.#changed[place]?.push(runs);
      },
    });
    // Requests that share a git process may get their pairs in another's order.
    for (const runs of index.#runs.values()) runs.sort((left, right) => left.place - right.place);
    return index;
  }

  covers(commit: string | undefined): boolean {
    return this.#places.has(commit);
  }

  /** Whether a commit has a file, or any file in a folder. */
  has(path: string, commit: string | undefined): boolean {
    if (this.at(path, commit) !== undefined) return true;
    this.#byFolder ??= groupBy(
      [...this.paths].flatMap((file) => foldersOf(file).map((folder) => [folder, file] as const)),
    );
    return this.#byFolder.get(path)?.some((file) => this.at(file, commit) !== undefined) ?? false;
  }

  at(path: string, commit: string | undefined): OldFile | undefined {
    return fileAt(this.#runs.get(path) ?? [], this.#places.get(commit) ?? -1);
  }

  /** A value for what a path is in each of some commits, which is worked out once for each version of it. */
  along<Value>(
    path: string,
    commits: ReadonlySet<string | undefined>,
    valueOf: (file: OldFile | undefined) => Value,
    inOthers: Value,
  ): (release: { readonly commit: string | undefined }) => Value {
    const runs = this.#runs.get(path) ?? [];
    const values = [undefined, ...runs].map((run) => valueOf(isFile(run) ? run : undefined));
    const { places, ranks } = this.#among(commits);
    let passed = 0;
    const byRank = places.map((place) => {
      while (passed < runs.length && runs[passed]!.place <= place) passed++;
      return values[passed]!;
    });
    return rankedIn(ranks, byRank, inOthers);
  }

  /** In git's order. Returns undefined where it cannot tell, since it does not keep which commit a submodule is at. */
  changes(older: string, newer: string): ChangedPath[] | undefined {
    const [from, to] = [this.#places.get(older), this.#places.get(newer)];
    if (from === undefined || to === undefined) return undefined;
    const changes: ChangedPath[] = [];
    for (const runs of new Set(this.#changed.slice(Math.min(from, to) + 1, Math.max(from, to) + 1).flat())) {
      const [before, after] = [fileAt(runs, from), fileAt(runs, to)];
      if (before?.blob !== after?.blob) changes.push({ path: runs[0]!.path, before, after });
      else if (before?.blob === SUBMODULE) return undefined;
    }
    return changes.sort((left, right) => (left.path < right.path ? -1 : 1));
  }

  /** The versions that some commits have, oldest first. */
  versionsOf(path: string, commits: ReadonlySet<string | undefined>): OldFile[] {
    const { places } = this.#among(commits);
    const runs = this.#runs.get(path) ?? [];
    const isAsked = (run: BlobRun, at: number): boolean =>
      (places[firstPlace(places, (place) => place >= run.place)] ?? Infinity) <
      (runs[at + 1]?.place ?? Infinity);
    return runs.filter(isAsked).filter(isFile);
  }

  get paths(): Iterable<string> {
    return this.#runs.keys();
  }

  filesAt(commit: string | undefined): OldFile[] {
    return [...this.paths].flatMap((path) => this.at(path, commit) ?? []);
  }
}

/** A function of its own, so that the result keeps nothing else in memory. */
function rankedIn<Value>(
  ranks: ReadonlyMap<string | undefined, number>,
  values: readonly Value[],
  inOthers: Value,
): (release: { readonly commit: string | undefined }) => Value {
  return ({ commit }) => {
    const rank = ranks.get(commit);
    return rank === undefined ? inOthers : values[rank]!;
  };
}

function fileAt(runs: readonly BlobRun[], place: number): OldFile | undefined {
  const run = runs[firstPlace(runs, (other) => other.place > place) - 1];
  return isFile(run) ? run : undefined;
}

function isFile(run: BlobRun | undefined): run is BlobRun & OldFile {
  return run?.blob !== undefined;
}
