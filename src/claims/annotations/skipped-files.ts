import { lstatSync } from "node:fs";
import { join } from "node:path";
import { pathFrom, type Folders } from "../../io/read/location.js";
import { peekBytes, readBytes } from "../../io/read/read-file.js";

const MIB = 1024 * 1024;

/** Nobody types annotations into a larger file. */
export const LARGEST_FILE = 4 * MIB;
const MINIFIED_LINE = 1000;

const VENDORED =
  /(?:^|\/)(?:_?vendor(?:ed|s)?|third[-_]?party|3rd[-_]?party|node_modules|bower_components|deps|externals?|dist|Pods)\//i;
const TEST_FOLDER =
  /(?:^|\/)(?:tests?|__tests__|specs?|_*fixtures?_*|test[-_]?(?:data|fixtures|suite)|e2e|stubs?)\//i;
const TEST_FILE = /(?:^|\/)test_[^/]*\.py$|[._-](?:test|spec)\.\w+$|\.(?:stub|snap|patch|diff)$/i;
const CHANGELOG =
  /(?:^|\/)(?:(?:change[-_]?logs?|release[-_]?notes|\.changeset)\/|(?:change[-_]?log|changes|history|news|release[-_]?notes)(?:[-_][^/]*)?(?:\.(?:md|markdown|rst|txt|adoc|rdoc))?$)/i;

/** Whether a path is a test, vendored code or a changelog. Their version numbers are not claims about this project. */
export function isSetAside(path: string): boolean {
  // Below Maven's src/main the folders are package names, and under Ansible's plugins, "test" is a kind of plugin.
  const folders = path.replace(/(?<=(?:^|\/)src\/main\/).*|(?<=(?:^|\/)plugins\/)test\//, "");
  return isVendored(folders) || TEST_FOLDER.test(folders) || TEST_FILE.test(path) || CHANGELOG.test(path);
}

export function isVendored(path: string): boolean {
  return VENDORED.test(path);
}

/** Returns undefined for a symlink, whose target is listed under its own name, or is not the repository's. */
export function readTracked({ root, cwd }: Folders, fromRoot: string): Buffer | "too large" | undefined {
  const path = join(root, fromRoot);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  return stats.size > LARGEST_FILE ? "too large" : readBytes(path, pathFrom(cwd, path), LARGEST_FILE);
}

/** `peekBytes` for a regular file that is small enough to be source code. */
export function peekSmall(path: string, file: string): Buffer | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= LARGEST_FILE ? peekBytes(path, file, LARGEST_FILE) : undefined;
}

export function isUnreadable(path: string, bytes: Buffer): boolean {
  return bytes.length > LARGEST_FILE || isBinary(bytes) || isMinified(path, bytes);
}

export function isBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, 8000).includes(0);
}

function isMinified(path: string, bytes: Buffer): boolean {
  if (/[.-]min\.\w+$/.test(path)) return true;
  let lines = 0;
  for (let at = 0; lines * MINIFIED_LINE < bytes.length; lines++) {
    at = bytes.indexOf(0x0a, at) + 1;
    if (at === 0)
      return bytes.length > (lines + 4) * MINIFIED_LINE && !/\r[^\n]/.test(bytes.toString("latin1"));
  }
  return false;
}
