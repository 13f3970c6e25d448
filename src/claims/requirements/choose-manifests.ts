import { realpathSync, statSync } from "node:fs";
import { dirname, posix, resolve } from "node:path";
import { globTest, withoutDot } from "../../gate/detect/detectors.js";
import type { Globs } from "../../io/config/values.js";
import { InputError } from "../../io/input-error.js";
import { listFiles, listFolder, selectFiles } from "../../io/read/listing.js";
import { isAtOrUnder, isInside, isListed, pathFrom, type Location } from "../../io/read/location.js";
import type { ManifestQuery } from "./read-manifests.js";

type Choice = Omit<ManifestQuery, "key" | "table">;

/** The manifests that `validate` is asked about: the config's, or those at or under some paths. */
export async function chooseManifests(
  location: Location,
  globs: Globs | undefined,
  paths: readonly string[],
): Promise<Choice[]> {
  const listing = await listFiles(location);
  if (paths.length === 0 && globs !== undefined) {
    const configured = selectFiles(location, listing, globs);
    return [{ folders: location, listing, configured, chosen: configured }];
  }
  // A bundle that is being admitted or scaffolded may be anywhere, and the config's own may not exist yet.
  const written = globs?.globs ?? [];
  const isConfigured = globTest(written.map(withoutDot));
  const hasManifestName = globTest(
    written.filter((glob) => !glob.startsWith("!")).map((glob) => posix.basename(glob)),
  );

  return Promise.all(
    paths.map(async (given): Promise<Choice> => {
      const stats = statSync(resolve(location.cwd, given), { throwIfNoEntry: false });
      if (stats === undefined) throw new InputError("there is no such file or folder.", given);
      const path = realpathSync.native(resolve(location.cwd, given));
      const fromRoot = pathFrom(location.root, path);
      const isOwn = isInside(fromRoot) && isListed(listing, fromRoot);
      const root = isOwn ? location.root : stats.isDirectory() ? path : dirname(path);
      const files = isOwn ? listing : await listFolder(root);
      const target = pathFrom(root, path);

      const configured = [...files.keys()]
        .filter((file) => isConfigured(pathFrom(location.cwd, resolve(root, file))))
        .sort();
      const under = (candidates: readonly string[]): string[] =>
        candidates.filter((file) => isAtOrUnder(file, target));
      const byName = (): string[] =>
        under([...files.keys()].filter((file) => hasManifestName(posix.basename(file))).sort());
      const named = stats.isDirectory() ? under(configured) : [target];
      const chosen = named.length > 0 ? named : byName();
      if (chosen.length === 0) {
        const reason = globs
          ? "there is no manifest in this folder."
          : `this is a folder. With no "manifests" in the config, name the manifest's file.`;
        throw new InputError(reason, given);
      }
      return { folders: { cwd: location.cwd, root }, listing: files, configured, chosen };
    }),
  );
}
