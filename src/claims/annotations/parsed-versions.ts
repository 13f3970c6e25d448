import type { History } from "../../history/history.js";
import type { Release } from "../../rule/timeline.js";
import type { ParsedDeclaration } from "../../outline/parsers/parsed-declaration.js";
import type { Parsers } from "./parsers.js";
import { LARGEST_FILE } from "./skipped-files.js";

/** A file in one release. The path is from the root. */
export interface FileInRelease {
  readonly path: string;
  readonly release: Release;
}

/** What is kept of some old files, each of which is parsed once however many releases have it. */
export class ParsedVersions<Kept> {
  readonly #history: History;
  readonly #parsers: Parsers;
  readonly #keep: (declarations: readonly ParsedDeclaration[], text: string) => Kept;
  readonly #blobs = new Map<string, string | undefined>();
  readonly #kept = new Map<string, Kept | undefined>();

  constructor(
    history: History,
    parsers: Parsers,
    keep: (declarations: readonly ParsedDeclaration[], text: string) => Kept,
  ) {
    this.#history = history;
    this.#parsers = parsers;
    this.#keep = keep;
  }

  async read(wanted: readonly FileInRelease[]): Promise<void> {
    const fresh = wanted.filter(({ path, release }) => !this.#blobs.has(release.commit + path));
    if (fresh.length === 0) return;
    const paths = [...new Set(fresh.map(({ path }) => path))];
    const asked = new Set(fresh.map(({ release }) => release.commit));
    const releases = this.#history.timeline.readable.filter(({ commit }) => asked.has(commit));
    const [index] = await Promise.all([this.#history.index(paths, releases), this.#parsers.load(paths)]);
    const files = fresh.flatMap(({ path, release: { commit } }) => {
      const file = index.at(path, commit);
      this.#blobs.set(commit + path, file?.blob);
      return file === undefined || this.#kept.has(file.blob + path) ? [] : file;
    });
    const contents = await this.#history.read(files, {
      maxBytes: LARGEST_FILE,
      read: (bytes, path) => {
        const text = bytes.toString();
        const declarations = this.#parsers.parse(path, text);
        // A slice of the text would keep all of it in memory.
        return declarations && structuredClone(this.#keep(declarations, text));
      },
    });
    for (const file of files) this.#kept.set(file.blob + file.path, contents(file));
  }

  /** Returns undefined for a file that was not read, is not there, or does not parse. */
  at({ path, release }: FileInRelease): Kept | undefined {
    return this.#kept.get(this.#blobs.get(release.commit + path) + path);
  }
}
