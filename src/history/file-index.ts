import type { Repository } from "../io/git/repository.js";
import { diffTrees, type CommitPair } from "../io/git/tree-diffs.js";
import { foldersOf } from "../io/read/location.js";
import { groupBy } from "../rule/group-by.js";
import { firstPlace } from "../versions/first-place.js";

/** One version of a file. */
export interface OldFile {
  /** From the root. */
  readonly path: string;
  /** A blob's id, or a word for what has none, such as `SUBMODULE`. */
  readonly blob: string;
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
  readonly #places: ReadonlyMap<string | undefined, number>;
  #asked:
    | {
        readonly commits: ReadonlySet<string | undefined>;
        readonly places: readonly number[];
      }
    | undefined;
  #byFolder: ReadonlyMap<string, readonly string[]> | undefined;

  private constructor(commits: readonly string[]) {
    this.#places = new Map(commits.map((commit, place) => [commit, place]));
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
        const runs = index.#runs.get(path);
        if (runs !== undefined) runs.push({ path: runs[0]?.path ?? path, blob, place });
        else if (keeps(path)) index.#runs.set(path, [{ path, blob, place }]);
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
    const runs = this.#runs.get(path) ?? [];
    const place = this.#places.get(commit) ?? -1;
    const run = runs[firstPlace(runs, (other) => other.place > place) - 1];
    return isFile(run) ? run : undefined;
  }

  /** The versions that some commits have, oldest first. */
  versionsOf(path: string, commits: ReadonlySet<string | undefined>): OldFile[] {
    if (this.#asked?.commits !== commits) {
      const places = [...commits].flatMap((commit) => this.#places.get(commit) ?? []);
      this.#asked = {
        commits,
        places: places.sort((left, right) => left - right),
      };
    }
    const { places } = this.#asked;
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

function isFile(run: BlobRun | undefined): run is BlobRun & OldFile {
  return run?.blob !== undefined;
}
