import { oncePer } from "../collections/once-per.js";
import type { Repository } from "../io/git/repository.js";
import { fitsCommandLine, SYMLINK } from "../io/git/tree-diffs.js";
import type { Progress } from "../io/progress.js";
import { foldersOf } from "../io/read/location.js";
import { WORK_TREE, type Release, type Timeline } from "../rule/timeline.js";
import { FileIndex, type OldFile } from "./file-index.js";
import { readFiles, type Contents, type Reader } from "./read-files.js";

/** What one release has at a path: what its reader made of the file, or why there is nothing. */
export type Seen<Value> = Value | "no file" | "unreadable";

/** What each release has at some paths. A release that is only in the work tree is unreadable here. */
export type Survey<Value> = (path: string) => (release: Pick<Release, "commit">) => Seen<Value>;

type Commits = readonly Pick<Release, "commit">[];

type HistoryOptions = Pick<History, "folder" | "isStaged"> & {
  readonly onProgress: Progress | undefined;
};

/** The only reader of old trees. It is told where to look and how to know a thing again, and knows no kind of claim. */
export class History {
  readonly repository: Repository;
  readonly timeline: Timeline;
  /** From the root. A package that has its own tags has only this folder's history. Empty for the whole repository. */
  readonly folder: string;
  readonly head: { readonly commit: string };
  /** The index takes the place of the work tree. */
  readonly isStaged: boolean;
  readonly #onProgress: Progress | undefined;
  #whole: Promise<FileIndex> | undefined;

  constructor(repository: Repository, timeline: Timeline, { folder, isStaged, onProgress }: HistoryOptions) {
    this.repository = repository;
    this.timeline = timeline;
    this.folder = folder;
    this.head = { commit: repository.head ?? WORK_TREE };
    this.isStaged = isStaged;
    this.#onProgress = onProgress;
  }

  /** Old files must be fetched before they can be read. */
  get isPartial(): boolean {
    return this.repository.promisor !== undefined;
  }

  /** The last index of whole trees, if one was needed. Git is slow enough at these to do it once. */
  get wholeIndex(): Promise<FileIndex> | undefined {
    return this.#whole;
  }

  /** Starts on the index where so many paths will need whole trees. Returns whether git is at work on it. */
  prepare(paths: readonly string[]): boolean {
    if (fitsCommandLine(paths)) return false;
    // A failure is reported where the index is used.
    this.index(paths).catch(() => {});
    return true;
  }

  /** Where some files, and the files in some folders, are in each release. It may know of other paths too. */
  async index(paths: readonly string[], releases: Commits = this.timeline.readable): Promise<FileIndex> {
    const commits = commitsOf(releases);
    const known = await this.#whole;
    if (known !== undefined && commits.every((commit) => known.covers(commit))) return known;
    if (paths.includes("") || !fitsCommandLine(paths))
      return (this.#whole = FileIndex.read(this.repository, commits, [""], () => true));
    const wanted = new Set(paths);
    const keeps = (path: string): boolean =>
      wanted.has(path) || foldersOf(path).some((folder) => wanted.has(folder));
    return FileIndex.read(this.repository, commits, paths, keeps);
  }

  read<Value>(files: Iterable<OldFile>, reader: Reader<Value>): Promise<Contents<Value>> {
    return readFiles(this.repository, files, reader, this.#onProgress);
  }

  /** Reads every version that some files have in some releases, each file's from the oldest on. */
  async survey<Value>(
    paths: readonly string[],
    reader: Reader<Value>,
    releases: Commits = this.timeline.readable,
  ): Promise<Survey<Value>> {
    return this.surveyIn(await this.index(paths, releases), paths, reader, releases);
  }

  /** The same for files whose places are known, and which may each have releases of their own. A symlink is no file. */
  async surveyIn<Value>(
    index: FileIndex,
    paths: readonly string[],
    reader: Reader<Value>,
    releases: Commits | ((path: string) => Commits) = this.timeline.readable,
  ): Promise<Survey<Value>> {
    const commitsAmong = oncePer((some: Commits) => new Set<string | undefined>(commitsOf(some)));
    const commitsFor = (path: string): ReadonlySet<string | undefined> =>
      commitsAmong(typeof releases === "function" ? releases(path) : releases);
    const contents = await this.read(
      paths.flatMap((path) => index.versionsOf(path, commitsFor(path))),
      reader,
    );
    const seenOf = (file: OldFile | undefined): Seen<Value> =>
      file === undefined || file.blob === SYMLINK ? "no file" : (contents(file) ?? "unreadable");
    return (path) => index.along(path, commitsFor(path), seenOf, "unreadable");
  }
}

/** The ids of those that are committed. */
export function commitsOf(releases: Commits): string[] {
  return releases.flatMap(({ commit }) => (commit === undefined || commit === WORK_TREE ? [] : commit));
}
