import { isUtf8 } from "node:buffer";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { PlaceholderRule } from "../../io/config/placeholder-rule.js";
import { LIMITS } from "../../io/limits.js";
import { pathFrom, type Folders } from "../../io/read/location.js";
import { readBytes, readMisnamed } from "../../io/read/read-file.js";
import type { Range, Source } from "../../io/syntax/source.js";
import type { Annotation } from "../../rule/annotations/model.js";
import { addTokens, type Token } from "../placeholders/find-tokens.js";
import type { Dialect } from "./dialect.js";
import { Outline } from "../../outline/outline.js";
import { parseAnnotations } from "./parse/parse-annotations.js";
import { isBinary, isMinified, LARGEST_FILE } from "./skipped-files.js";

export interface FileToScan {
  /** From the root. */
  readonly path: string;
  readonly bytes: Buffer;
  /** The placeholders whose globs choose it. */
  readonly rules: readonly PlaceholderRule[];
  /** Which to keep: all, those that no placeholder has claimed, or only the tokens among those. */
  readonly keep: "all" | "unclaimed" | "stray tokens";
}

/** Collects the annotations of the work tree, from files that it reads or is handed. */
export class AnnotationFinder {
  readonly byPath = new Map<string, Annotation[]>();
  /** Marked with `release-floors-ignore`. They are not judged, but still show what was not removed. */
  readonly ignored = new Set<Annotation>();
  readonly scanned = new Set<string>();
  /** Binary, huge or minified. */
  readonly unreadable = new Set<string>();
  readonly #folders: Folders;
  readonly #dialect: Dialect;

  constructor(folders: Folders, dialect: Dialect) {
    this.#folders = folders;
    this.#dialect = dialect;
  }

  read(file: Omit<FileToScan, "bytes">): void {
    const { root, cwd } = this.#folders;
    const path = join(root, file.path);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    this.scanned.add(file.path);
    if (stats === undefined && file.path.includes("\uFFFD"))
      for (const bytes of readMisnamed(root, file.path, LIMITS.textBytes))
        this.scan({ ...file, bytes }, false);
    // A symlink's target is listed under its own name, or is not the repository's.
    if (!stats?.isFile()) return;
    const bytes = stats.size > LARGEST_FILE ? undefined : readBytes(path, pathFrom(cwd, path), LARGEST_FILE);
    if (bytes === undefined) this.unreadable.add(file.path);
    else this.scan({ ...file, bytes });
  }

  scan({ path, bytes, rules, keep }: FileToScan, hasUtf8Name = true): void {
    this.scanned.add(path);
    if (bytes.length > LARGEST_FILE || isBinary(bytes) || isMinified(path, bytes)) {
      this.unreadable.add(path);
      return;
    }
    const { vocabulary, hasPlaceholders } = this.#dialect;
    const text = bytes.toString();
    const styles = this.#dialect.stylesFor(path, text);
    if (styles.length === 0) return;
    const absolute = join(this.#folders.root, path);
    const source = { file: pathFrom(this.#folders.cwd, absolute), path: absolute, text };
    let isClaimed: ((range: Range) => boolean) | undefined;
    const claimed = (range: Range): boolean => (isClaimed ??= overlapTest(stampedIn(source, rules)))(range);
    const parsed = parseAnnotations(new Outline(path, text), styles, vocabulary, {
      wanted: (found) =>
        keep === "all" ? true : (keep === "unclaimed" || found.value.kind === "token") && !claimed(found),
    });
    if (parsed.length === 0) return;

    const isWritable = hasUtf8Name && isUtf8(bytes);
    const versioned = parsed.find(({ value }) => value.kind === "version");
    const sample = versioned && text.slice(versioned.start, versioned.end);
    const annotations = parsed.map(({ start, end, isIgnored, ...statement }) => {
      const isStamped =
        statement.value.kind === "token" && hasPlaceholders ? claimed({ start, end }) : undefined;
      const annotation = {
        ...statement,
        at: { source, start, end },
        isForeign: false,
        isWritable: isWritable && !statement.isInName,
        isStamped,
        sample,
      };
      if (isIgnored) this.ignored.add(annotation);
      return annotation;
    });
    this.byPath.set(path, annotations);
  }
}

function stampedIn(source: Source, rules: readonly PlaceholderRule[]): readonly Range[] {
  const tokens: Token[] = [];
  addTokens([{ ...source, rules, tokens }]);
  return tokens;
}

function overlapTest(ranges: readonly Range[]): (range: Range) => boolean {
  const covered = new Set<number>();
  for (const { start, end } of ranges) for (let at = start; at < end; at++) covered.add(at);
  return ({ start, end }) => {
    for (let at = start; at < end; at++) if (covered.has(at)) return true;
    return false;
  };
}
