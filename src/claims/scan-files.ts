import { basename, sep } from "node:path";
import { CONFIG_FILE } from "../io/config/read-config.js";
import type { Progress } from "../io/progress.js";
import { InputError } from "../io/input-error.js";
import { LIMITS } from "../io/limits.js";
import type { Listing } from "../io/read/listing.js";
import { pathFrom, type Folders } from "../io/read/location.js";
import { peekBytes, readMisnamed, requireInside, sourceOf } from "../io/read/read-file.js";
import type { Source } from "../io/syntax/source.js";
import { MARKER_START } from "./mirrors/find-mirrors.js";
import { addTokens, type Token } from "./annotations/tokens/find-tokens.js";
import type { Wanted } from "./wanted-files.js";

/** A file with a marker or a placeholder in it. */
export interface ScannedFile {
  readonly source: Source;
  hasMarker: boolean;
  readonly tokens: Token[];
}

export interface Scan {
  /** By the path from the root, with symlinks resolved. */
  readonly files: ReadonlyMap<string, ScannedFile>;
  /** The wanted files that a sparse checkout hides, from the project's folder. */
  readonly hidden: readonly string[];
  /** Whether a placeholder's globs choose a file. */
  isStamped(path: string): boolean;
}

/** Called for each file that a placeholder's globs choose. `bytes` is valid only during the call. */
export type VisitFile = (file: { file: string; path: string; bytes: Buffer; rules: Wanted["rules"] }) => void;

interface ScanOptions {
  readonly visit?: VisitFile | undefined;
  readonly staged?: ReadonlyMap<string, Buffer> | undefined;
  readonly onProgress?: Progress | undefined;
}

interface FileToSearch {
  readonly fromRoot: string;
  readonly file: string;
  readonly bytes: Buffer;
  readonly wanted: Wanted;
  readonly isMisnamed: boolean;
}

const BATCH_BYTES = 1024 * 1024;
const NOT_TEXT_ADVICE = `It contains a marker or a placeholder: save it as UTF-8, or exclude it with a "!" glob.`;
const MISNAMED = `this file's name is not UTF-8. It contains a marker or a placeholder: rename it, or exclude it with a "!" glob.`;

/** Reads each wanted file once, for mirrors and placeholders together, and keeps only those that have some. */
export function scanFiles(
  folders: Folders,
  listing: Listing,
  wantedFiles: ReadonlyMap<string, Wanted>,
  { visit, staged, onProgress }: ScanOptions = {},
): Scan {
  const files = new Map<string, ScannedFile>();
  const hidden: string[] = [];
  const absolute = (fromRoot: string): string =>
    folders.root + sep + (sep === "/" ? fromRoot : fromRoot.replaceAll("/", sep));

  function keep(
    { fromRoot, file, bytes, isMisnamed }: FileToSearch,
    hasMarker: boolean,
    tokens: Token[],
  ): void {
    if (isMisnamed) throw new InputError(MISNAMED, file);
    const source = requireInside(folders, sourceOf(absolute(fromRoot), file, bytes, NOT_TEXT_ADVICE));
    const real = pathFrom(folders.root, source.path);
    // A symlink may lead to a file that git ignores, or to one that was met under another name.
    if (!listing.has(real) || basename(real) === CONFIG_FILE) return;
    const known = files.get(real);
    if (known === undefined) return void files.set(real, { source, hasMarker, tokens });
    known.hasMarker ||= hasMarker;
    const searched = new Set(known.tokens.map(({ rule }) => rule));
    for (const token of tokens) if (!searched.has(token.rule)) known.tokens.push(token);
  }

  let batch: FileToSearch[] = [];
  let batchBytes = 0;
  function searchBatch(): void {
    for (const { candidate, text, tokens } of search(batch)) {
      const hasMarker = candidate.wanted.mirrors && MARKER_START.test(text);
      if (hasMarker || tokens.length > 0) keep(candidate, hasMarker, tokens);
    }
    batch = [];
    batchBytes = 0;
  }

  let done = 0;
  for (const [fromRoot, wanted] of wantedFiles) {
    const path = absolute(fromRoot);
    const file = folders.cwd === folders.root ? fromRoot : pathFrom(folders.cwd, path);
    if (fromRoot.includes("\uFFFD")) {
      for (const bytes of readMisnamed(folders.root, fromRoot, LIMITS.textBytes))
        batch.push({ fromRoot, file, bytes, wanted, isMisnamed: true });
    }
    const bytes = staged?.get(fromRoot) ?? peekBytes(path, file, LIMITS.textBytes);
    if (bytes === undefined && listing.skipped?.has(fromRoot)) hidden.push(file);
    if (bytes !== undefined && wanted.rules.length > 0) visit?.({ file, path, bytes, rules: wanted.rules });
    if (bytes !== undefined && mayMatch(bytes, wanted)) {
      batch.push({ fromRoot, file, bytes: Buffer.from(bytes), wanted, isMisnamed: false });
      batchBytes += bytes.length;
      if (batchBytes >= BATCH_BYTES) searchBatch();
    }
    onProgress?.(++done, wantedFiles.size);
  }
  searchBatch();
  return { files, hidden, isStamped: (path) => Boolean(wantedFiles.get(path)?.rules.length) };
}

/** Rules out most files without decoding them. */
function mayMatch(bytes: Buffer, { mirrors, rules }: Wanted): boolean {
  return (
    mirrors || bytes.includes(0) || rules.some(({ token }) => token === undefined || bytes.includes(token))
  );
}

function search(
  batch: readonly FileToSearch[],
): { candidate: FileToSearch; text: string; tokens: Token[] }[] {
  const searched = batch.map((candidate) => ({
    candidate,
    file: candidate.file,
    path: candidate.fromRoot,
    // Without its NULs, UTF-16 shows its tokens too, and is refused rather than passed over.
    text: candidate.bytes.toString().replaceAll("\0", ""),
    rules: candidate.wanted.rules,
    tokens: [] as Token[],
  }));
  addTokens(searched);
  return searched;
}
