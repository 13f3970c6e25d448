import { fetchMissing, readObjects } from "../../../io/git/objects.js";
import type { Repository } from "../../../io/git/repository.js";
import { GitError } from "../../../io/git/run.js";
import type { Progress } from "../../../io/progress.js";
import { isBinary, LARGEST_FILE } from "../skipped-files.js";
import { NO_FILE, UNREADABLE, type Digest } from "./digest.js";
import type { FileVersion, ReleaseFiles } from "./release-files.js";

type Wanted = readonly (FileVersion | undefined)[];

/** Work that needs old files. It yields those that it is about to ask about, and goes on once they are read. */
export type Inquiry<Result> = Generator<Wanted, Result, void>;

/** The old files that inquiries have asked about. Each blob is read once, and only its digest is kept. */
export class Archive {
  readonly #repository: Repository;
  readonly #digest: (path: string, text: string) => Digest;
  readonly #unread = new Map<string, FileVersion[]>();
  readonly #digests = new Map<FileVersion, Digest>();

  constructor(repository: Repository, files: ReleaseFiles, digest: (path: string, text: string) => Digest) {
    this.#repository = repository;
    this.#digest = digest;
    for (const file of files.versions()) this.#expect(file);
  }

  #expect(file: FileVersion): void {
    const sharing = this.#unread.get(file.blob);
    if (sharing === undefined) this.#unread.set(file.blob, [file]);
    else sharing.push(file);
  }

  of(file: FileVersion | undefined): Digest {
    return file === undefined ? NO_FILE : (this.#digests.get(file) ?? UNREADABLE);
  }

  /** Runs inquiries side by side, so that one git process serves the same step of them all. */
  async run<Result>(
    inquiries: readonly Inquiry<Result>[],
    onProgress: Progress | undefined,
  ): Promise<Result[]> {
    const results: Result[] = [];
    const asked = new WeakSet<Wanted>();
    let waiting = [...inquiries.entries()];
    while (waiting.length > 0) {
      const blobs = new Set<string>();
      waiting = waiting.filter(([index, inquiry]) => {
        const step = inquiry.next();
        if (step.done) results[index] = step.value;
        else if (!asked.has(step.value)) {
          asked.add(step.value);
          for (const file of step.value)
            if (file !== undefined && this.#unread.has(file.blob)) blobs.add(file.blob);
        }
        return !step.done;
      });
      if (blobs.size > 0) await this.#read([...blobs], onProgress);
    }
    return results;
  }

  /** Reads files that may be in no release, and returns a way to get their digests. */
  async readUnreleased(
    files: readonly FileVersion[],
    onProgress: Progress | undefined,
  ): Promise<(file: FileVersion) => Digest> {
    const keyOf = ({ path, blob }: FileVersion): string => `${blob} ${path}`;
    const blobs = new Set(files.map(({ blob }) => blob));
    const known = new Map<string, FileVersion>();
    for (const file of this.#digests.keys()) if (blobs.has(file.blob)) known.set(keyOf(file), file);
    const unread = new Set<string>();
    for (const file of files) {
      if (known.has(keyOf(file))) continue;
      known.set(keyOf(file), file);
      unread.add(file.blob);
      this.#expect(file);
    }
    await this.#read([...unread], onProgress);
    return (file) => this.of(known.get(keyOf(file)));
  }

  async #read(blobs: readonly string[], onProgress: Progress | undefined): Promise<void> {
    let done = 0;
    await fetchMissing(this.#repository, blobs);
    await readObjects(
      this.#repository,
      blobs,
      (content, index) => {
        if (content.length > LARGEST_FILE || isBinary(content)) return;
        const text = content.toString();
        const byName = new Map<string, Digest>();
        for (const file of this.#unread.get(blobs[index] ?? "") ?? []) {
          // A file's name and folder are all that its digest takes from its path.
          const name = file.path.split("/").slice(-2).join("/");
          const digest = byName.get(name) ?? this.#digest(file.path, text);
          byName.set(name, digest);
          this.#digests.set(file, digest);
        }
      },
      (size) => {
        done++;
        onProgress?.(done, blobs.length);
        return size <= LARGEST_FILE;
      },
    );
    if (done < blobs.length) throw new GitError("a tagged file is missing from this clone");
    for (const blob of blobs) this.#unread.delete(blob);
  }
}
