import { isUtf8 } from "node:buffer";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../io/limits.js";
import { pathFrom, type Folders } from "../../io/read/location.js";
import { readBytes, readMisnamed } from "../../io/read/read-file.js";
import type { Source } from "../../io/syntax/source.js";
import { Outline } from "../../outline/outline.js";
import type { Dialect } from "./dialect.js";
import { parseAnnotations, type Parsed } from "./parse/parse-annotations.js";
import { isBinary, isMinified, LARGEST_FILE } from "./skipped-files.js";

/** On a line of its own, so that a manual can speak of it. */
const IGNORE_FILE = /^\W*release-floors-ignore-file\b(?!`)/m;

/** The annotations that the styles find in one file. */
export interface StyledFile {
  readonly source: Source;
  readonly parsed: readonly Parsed[];
  readonly isWritable: boolean;
}

/** Finds the annotations of the work tree, in files that it reads or is handed. Paths are from the root. */
export class AnnotationFinder {
  readonly files = new Map<string, StyledFile>();
  /** Binary, huge or minified. */
  readonly unreadable = new Set<string>();
  readonly #scanned = new Set<string>();
  readonly #folders: Folders;
  readonly #dialect: Dialect;

  constructor(folders: Folders, dialect: Dialect) {
    this.#folders = folders;
    this.#dialect = dialect;
  }

  read(fromRoot: string): void {
    if (this.#scanned.has(fromRoot)) return;
    const { root, cwd } = this.#folders;
    const path = join(root, fromRoot);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats === undefined && fromRoot.includes("\uFFFD"))
      for (const bytes of readMisnamed(root, fromRoot, LIMITS.textBytes))
        this.scan(fromRoot, bytes, { hasUtf8Name: false });
    // A symlink's target is listed under its own name, or is not the repository's.
    if (!stats?.isFile()) return;
    const bytes = stats.size > LARGEST_FILE ? undefined : readBytes(path, pathFrom(cwd, path), LARGEST_FILE);
    if (bytes === undefined) this.unreadable.add(fromRoot);
    else this.scan(fromRoot, bytes);
  }

  scan(path: string, bytes: Buffer, { onlyTokens = false, hasUtf8Name = true } = {}): void {
    this.#scanned.add(path);
    if (bytes.length > LARGEST_FILE || isBinary(bytes) || isMinified(path, bytes)) {
      if (!onlyTokens) this.unreadable.add(path);
      return;
    }
    const text = bytes.toString();
    const nearMisses = !onlyTokens;
    const styles = this.#dialect.stylesFor(path, text, { nearMisses });
    if (styles.length === 0) return;
    const found = parseAnnotations(new Outline(path, text), styles, this.#dialect.vocabulary, {
      nearMisses,
      wanted: ({ value }) => !onlyTokens || value.kind === "token",
    });
    if (found.length === 0) return;
    const parsed = IGNORE_FILE.test(text) ? found.map((one) => ({ ...one, isIgnored: true })) : found;
    const absolute = join(this.#folders.root, path);
    const source = { file: pathFrom(this.#folders.cwd, absolute), path: absolute, text };
    this.files.set(path, { source, parsed, isWritable: hasUtf8Name && isUtf8(bytes) });
  }
}
