import { basename, dirname, resolve } from "node:path";
import type { Config } from "../../io/config/read-config.js";
import { InputError } from "../../io/input-error.js";
import type { Folders } from "../../io/read/location.js";
import { matchEach } from "../../io/read/time-limit.js";
import type { Source } from "../../io/syntax/source.js";
import { sourceIn } from "./find-file.js";
import type { PackageDeclaration, DeclaringFile, VersionFileKind } from "./version-file-kind.js";

/** The file that the config names. With no pattern it is of a known kind, or contains nothing but the version. */
export async function findConfigured(
  folders: Folders,
  { file, pattern, error }: NonNullable<Config["versionFile"]>,
  kinds: readonly VersionFileKind[],
): Promise<DeclaringFile> {
  const path = resolve(folders.cwd, file);
  const source = sourceIn(dirname(path), basename(path), folders);
  if (source === undefined) throw error(`the version file ${JSON.stringify(file)} does not exist.`);
  if (pattern !== undefined) return { source, read: (revision) => firstMatch(revision, pattern) };
  async function filesOf(kind: VersionFileKind, where: Folders): Promise<DeclaringFile[]> {
    try {
      return await kind.find(where);
    } catch (cause) {
      if (cause instanceof InputError && basename(cause.file ?? "") !== basename(path)) return [];
      throw cause;
    }
  }
  // From the project's own folder first: release-please's manifest has an entry for each.
  for (const cwd of [folders.cwd, dirname(path)]) {
    for (const kind of kinds) {
      const found = (await filesOf(kind, { cwd, root: folders.root })).find(
        (known) => known.source.path === path,
      );
      if (found !== undefined) return { ...found, source };
    }
  }
  return { source, read: ({ text }) => ({ version: text.trim() }) };
}

function firstMatch(source: Source, pattern: RegExp): PackageDeclaration {
  let version: string | undefined;
  matchEach([source], ({ text }) => {
    const [match] = text.replace(/^\uFEFF/, "").matchAll(pattern);
    version = (match?.[1] ?? match?.[0])?.trim();
  });
  return { version };
}
