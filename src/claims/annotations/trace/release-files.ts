import { posix } from "node:path";
import type { PathState } from "../../../io/git/file-history.js";

/** One version of a file. */
export interface FileVersion {
  readonly path: string;
  readonly blob: string;
}

/** The files of each release, and of HEAD, which is asked for with no version. */
export class ReleaseFiles {
  readonly #history: ReadonlyMap<string, readonly PathState[]>;
  readonly #places: ReadonlyMap<string | undefined, number>;
  readonly #goneByName = new Map<string, string[]>();
  readonly #trees = new Map<string | undefined, FileVersion[]>();
  readonly #names = new Map<string | undefined, Set<string>>();

  /** `order` has the version of each tree that the history was read from. */
  constructor(history: ReadonlyMap<string, readonly PathState[]>, order: readonly (string | undefined)[]) {
    this.#history = history;
    this.#places = new Map(order.map((version, place) => [version, place]));
    for (const path of history.keys()) {
      if (this.at(path, undefined) !== undefined) continue;
      const namesakes = this.#goneByName.get(posix.basename(path)) ?? [];
      namesakes.push(path);
      this.#goneByName.set(posix.basename(path), namesakes);
    }
  }

  at(path: string, version: string | undefined): FileVersion | undefined {
    const changes = this.#history.get(path) ?? [];
    const place = this.#places.get(version) ?? -1;
    let low = 0;
    for (let high = changes.length; low < high;) {
      const middle = (low + high) >> 1;
      if (changes[middle]!.place <= place) low = middle + 1;
      else high = middle;
    }
    const change = changes[low - 1];
    return isFile(change) ? change : undefined;
  }

  /**
   * The file that a path was in a release: itself, or else a file of the same name that HEAD no longer has. Of
   * several, the one whose folders end most alike.
   */
  follow(path: string, version: string): FileVersion | undefined {
    const same = this.at(path, version);
    if (same !== undefined) return same;
    const moved = (this.#goneByName.get(posix.basename(path)) ?? [])
      .flatMap((other) => this.at(other, version) ?? [])
      .map((file) => ({ file, likeness: sharedEnd(file.path, path) }))
      .sort((left, right) => right.likeness - left.likeness);
    return moved[0]?.likeness === moved[1]?.likeness ? undefined : moved[0]?.file;
  }

  /** Every version of every file. */
  *versions(): Generator<FileVersion> {
    for (const changes of this.#history.values()) yield* changes.filter(isFile);
  }

  all(version: string | undefined): readonly FileVersion[] {
    const files =
      this.#trees.get(version) ?? [...this.#history.keys()].flatMap((path) => this.at(path, version) ?? []);
    this.#trees.set(version, files);
    return files;
  }

  /** Whether a release has a file of this name, in any folder. */
  hasName(path: string, version: string | undefined): boolean {
    const names =
      this.#names.get(version) ?? new Set(this.all(version).map((file) => posix.basename(file.path)));
    this.#names.set(version, names);
    return names.has(posix.basename(path));
  }

  removedBy(previous: string, version: string): FileVersion[] {
    const gone = [...this.#goneByName.values()].flat();
    return gone.flatMap((path) =>
      this.at(path, version) === undefined ? (this.at(path, previous) ?? []) : [],
    );
  }

  /** The files of one release that the other has changed or lacks. */
  differing(version: string | undefined, other: string | undefined): FileVersion[] {
    return this.all(version).filter(({ path, blob }) => this.at(path, other)?.blob !== blob);
  }
}

function isFile(change: PathState | undefined): change is PathState & FileVersion {
  return change?.blob !== undefined;
}

function sharedEnd(left: string, right: string): number {
  const [ours, theirs] = [left.split("/").reverse(), right.split("/").reverse()];
  const differs = ours.findIndex((name, at) => name !== theirs[at]);
  return differs === -1 ? ours.length : differs;
}
