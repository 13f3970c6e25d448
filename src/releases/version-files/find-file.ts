import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../io/input-error.js";
import { LIMITS } from "../../io/limits.js";
import { pathFrom, type Folders } from "../../io/read/location.js";
import { readBytes } from "../../io/read/read-file.js";
import type { Source } from "../../io/syntax/source.js";
import type { DeclaringFile } from "./version-file-kind.js";

/** These files are never written, so a stray Latin-1 byte, as in an author's name in a pom, does no harm. */
export function sourceIn(folder: string, name: string, { cwd }: Folders): Source | undefined {
  const path = join(folder, name);
  // Most of these files are absent, and a failed open costs an exception.
  if (!existsSync(path)) return undefined;
  const file = pathFrom(cwd, path);
  const bytes = readBytes(path, file, LIMITS.parsedBytes);
  if (bytes?.[0] === 0xff && bytes[1] === 0xfe)
    throw new InputError("this file is UTF-16, so its version cannot be read. Save it as UTF-8.", file);
  return bytes && { file, path, text: bytes.toString() };
}

/** Goes by the folder's own spelling, which is git's. A file system that ignores case would answer to any. */
export function sourcesMatching(name: RegExp, folders: Folders): Source[] {
  const sources = readdirSync(folders.cwd, { withFileTypes: true })
    .filter((entry) => name.test(entry.name))
    // Git has only the path of a link, so the file that it leads to comes first.
    .sort((left, right) => Number(left.isSymbolicLink()) - Number(right.isSymbolicLink()));
  return sources.flatMap((entry) => sourceIn(folders.cwd, entry.name, folders) ?? []);
}

/** Finds the file of this name in the project's own folder. */
export function named(name: string, read: DeclaringFile["read"]): (folders: Folders) => DeclaringFile[] {
  return (folders) => {
    const source = sourceIn(folders.cwd, name, folders);
    return source === undefined ? [] : [{ source, read }];
  };
}

/** The project's folder, then each one above it, up to the top of the repository. */
export function foldersUp({ cwd, root }: Folders): string[] {
  return cwd === root || dirname(cwd) === cwd ? [cwd] : [cwd, ...foldersUp({ cwd: dirname(cwd), root })];
}
