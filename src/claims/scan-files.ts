import { basename, join } from "node:path";
import type { PlaceholderRule } from "../io/config/placeholder-rule.js";
import { CONFIG_FILE, type Config } from "../io/config/read-config.js";
import { LIMITS } from "../io/limits.js";
import { selectFiles, type Listing } from "../io/read/listing.js";
import { pathFrom, type Folders } from "../io/read/location.js";
import { readBytes, requireInside, sourceOf } from "../io/read/read-file.js";
import { matchEach } from "../io/read/time-limit.js";
import { isStagingFile } from "../io/write/staging-name.js";
import type { Mirror } from "../rule/mirrors/model.js";
import type { Placeholder } from "../rule/placeholders/model.js";
import { findMirrors, MARKER_START } from "./mirrors/find-mirrors.js";

export interface Copies {
  readonly mirrors: Mirror[];
  readonly placeholders: Placeholder[];
}

interface Wanted {
  mirrors: boolean;
  readonly rules: PlaceholderRule[];
}

interface Candidate extends Wanted {
  readonly path: string;
  readonly file: string;
  readonly bytes: Buffer;
}

const BATCH_BYTES = 1024 * 1024;
const NOT_TEXT_ADVICE = `It holds a marker or a placeholder: save it as UTF-8, or exclude it with a "!" glob.`;

/** Reads each matched file once, for mirrors and placeholders together, and keeps only those that have some. */
export function scanCopies(
  folders: Folders,
  config: Config,
  listing: Listing,
  floorNames: ReadonlySet<string>,
): Copies {
  const copies: Copies = { mirrors: [], placeholders: [] };
  const seen = new Map<string, Set<unknown>>();

  function collect({ path, file, bytes, mirrors, rules }: Candidate): void {
    const source = requireInside(folders, sourceOf(path, file, bytes, NOT_TEXT_ADVICE));
    // A symlink may lead to a file that git ignores, or to one that was met under another name.
    if (!listing.has(pathFrom(folders.root, source.path)) || basename(source.path) === CONFIG_FILE) return;
    const done = seen.get(source.path) ?? new Set();
    if (mirrors && !done.has(MARKER_START)) {
      for (const mirror of findMirrors(source, floorNames)) copies.mirrors.push(mirror);
      done.add(MARKER_START);
    }
    for (const rule of rules.filter((candidate) => !done.has(candidate))) {
      for (const { 0: token, index: start } of source.text.matchAll(rule.pattern)) {
        if (token !== "")
          copies.placeholders.push({ at: { source, start, end: start + token.length }, format: rule.format });
      }
      done.add(rule);
    }
    seen.set(source.path, done);
  }

  for (const batch of batches(folders, wantedFiles(folders, config, listing))) {
    matchEach(batch, (candidate) => {
      if (hasMatch(candidate)) collect(candidate);
    });
  }
  return copies;
}

function wantedFiles(folders: Folders, config: Config, listing: Listing): Map<string, Wanted> {
  const wanted = new Map<string, Wanted>();
  const want = (path: string): Wanted => {
    const entry = wanted.get(path) ?? { mirrors: false, rules: [] };
    if (!isStagingFile(path)) wanted.set(path, entry);
    return entry;
  };
  if (config.mirrors)
    for (const path of selectFiles(folders, listing, config.mirrors)) want(path).mirrors = true;
  for (const rule of config.placeholders)
    for (const path of selectFiles(folders, listing, rule)) want(path).rules.push(rule);
  return wanted;
}

function* batches({ cwd, root }: Folders, wanted: ReadonlyMap<string, Wanted>): Generator<Candidate[]> {
  let batch: Candidate[] = [];
  let size = 0;
  for (const [fromRoot, { mirrors, rules }] of wanted) {
    const path = join(root, fromRoot);
    const file = pathFrom(cwd, path);
    const bytes = readBytes(path, file, LIMITS.textBytes);
    if (bytes === undefined) continue;
    batch.push({ path, file, bytes, mirrors, rules });
    size += bytes.length;
    if (size < BATCH_BYTES) continue;
    yield batch;
    batch = [];
    size = 0;
  }
  yield batch;
}

function hasMatch({ bytes, mirrors, rules }: Candidate): boolean {
  // Without its NULs, UTF-16 shows its tokens too, and is refused rather than passed over.
  const text = bytes.toString().replaceAll("\0", "");
  if (rules.some(({ pattern }) => text.search(pattern) !== -1)) return true;
  return mirrors && MARKER_START.test(text);
}
