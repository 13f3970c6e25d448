import { mapBlobs } from "../io/git/blobs.js";
import type { FileChange } from "../io/git/file-changes.js";
import type { Repository } from "../io/git/repository.js";
import { InputError } from "../io/input-error.js";
import { LIMITS } from "../io/limits.js";
import type { VersionFile } from "./project-releases.js";

/** Of these changes to the version file, those that give it another version. A revision that does not parse has none. */
export async function* versionBumps(
  repository: Repository,
  versionFile: VersionFile,
  changes: readonly FileChange[],
): AsyncGenerator<FileChange & { readonly version: string }> {
  const blobs = changes.flatMap(({ path, before, after }) =>
    [before ?? [], after ?? []].flat().map((id) => [id, path] as const),
  );
  const texts = await mapBlobs(repository, new Map(blobs), LIMITS.parsedBytes, (text) => text);

  async function versionIn(blob: string | undefined): Promise<string | undefined> {
    try {
      return blob === undefined ? undefined : await versionFile.versionIn(texts.get(blob) ?? "");
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  for (const change of changes) {
    const version = await versionIn(change.after);
    if (version !== undefined && version !== (await versionIn(change.before))) yield { ...change, version };
  }
}
