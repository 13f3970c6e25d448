import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../io/limits.js";
import { asUtf8 } from "../../io/read/as-utf8.js";
import { pathFrom, type Folders } from "../../io/read/location.js";
import { readMisnamed } from "../../io/read/read-file.js";
import type { Source } from "../../io/syntax/source.js";
import { Outline } from "../../outline/outline.js";
import { isIgnoredFile } from "../ignore-markers.js";
import type { Dialect } from "./dialect.js";
import { parseAnnotations, type Parsed } from "./parse/parse-annotations.js";
import { isUnreadable, readTracked } from "./skipped-files.js";

/** Is handed each text that was read, with its path from the root. */
export type VisitText = (path: string, text: string) => void;

/** The annotations that the styles find in one file. */
export interface StyledFile {
  readonly source: Source;
  readonly parsed: readonly Parsed[];
  readonly isWritable: boolean;
  /** A comment in it asks for the whole file to be skipped. */
  readonly isIgnored: boolean;
}

/** Finds the annotations of the work tree, in files that it reads or is handed. Paths are from the root. */
export class AnnotationFinder {
  readonly files = new Map<string, StyledFile>();
  /** Binary, huge or minified. */
  readonly unreadable = new Set<string>();
  readonly #scanned = new Set<string>();
  readonly #folders: Folders;
  readonly #dialect: Dialect;
  readonly #share: VisitText | undefined;

  constructor(folders: Folders, dialect: Dialect, share?: VisitText) {
    this.#share = share;
    this.#folders = folders;
    this.#dialect = dialect;
  }

  read(fromRoot: string): void {
    if (this.#scanned.has(fromRoot)) return;
    const { root } = this.#folders;
    if (fromRoot.includes("\uFFFD") && !existsSync(join(root, fromRoot)))
      for (const bytes of readMisnamed(root, fromRoot, LIMITS.textBytes))
        this.scan(fromRoot, bytes, { hasUtf8Name: false });
    const bytes = readTracked(this.#folders, fromRoot);
    if (bytes === "too large") this.unreadable.add(fromRoot);
    else if (bytes !== undefined) this.scan(fromRoot, bytes);
  }

  scan(path: string, saved: Buffer, { onlyTokens = false, hasUtf8Name = true } = {}): void {
    this.#scanned.add(path);
    const bytes = asUtf8(saved);
    if (isUnreadable(path, bytes)) {
      if (!onlyTokens) this.unreadable.add(path);
      return;
    }
    const text = bytes.toString();
    this.#share?.(path, text);
    const found = parseAnnotations(new Outline(path, text), this.#dialect, {
      nearMisses: !onlyTokens,
      wanted: ({ value }) => !onlyTokens || value.kind === "token",
    });
    if (found.length === 0) return;
    const isIgnored = isIgnoredFile(text);
    // Were the parser's own objects kept, V8 would put those of old files in long-lived memory too, with their texts.
    const parsed = structuredClone(isIgnored ? found.map((one) => ({ ...one, isIgnored })) : found);
    const absolute = join(this.#folders.root, path);
    const source = { file: pathFrom(this.#folders.cwd, absolute), path: absolute, text };
    this.files.set(path, { source, parsed, isIgnored, isWritable: hasUtf8Name && isUtf8(saved) });
  }
}
