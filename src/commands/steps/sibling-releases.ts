import { realpathSync } from "node:fs";
import { pathFrom } from "../../io/read/location.js";
import type { Sibling } from "../../rule/requirements/model.js";
import { isSnapshot } from "../../versions/snapshot.js";
import type { CutRequest } from "./cut-project.js";
import { openProject, type OpenProject } from "./open-project.js";
import { inPackage, siteIn } from "./packages.js";

type Request = Pick<CutRequest, "version" | "onlyUnstamped">;

/**
 * Lets each engine ask whether the command releases a package that depends on it. That package may have no claims, and
 * so be none of `packages`. `requestFor` is called at most once for each.
 */
export function withSiblingReleases(
  packages: readonly OpenProject[],
  requestFor: (opened: OpenProject) => Promise<Request | undefined>,
): OpenProject[] {
  const known = new Map<string, Promise<string | undefined>>();

  async function releaseOf(engine: OpenProject, { folder, isPrivate }: Sibling): Promise<string | undefined> {
    const { location, options } = engine;
    const dir = pathFrom(realpathSync.native(options.cwd ?? "."), folder) || ".";
    const opened =
      packages.find((other) => other.location.cwd === folder) ??
      (await openProject(options, { ...(await siteIn({ ...location, cwd: folder })), dir }));
    const request = await requestFor(opened);
    if (request === undefined || isSnapshot(request.version)) return undefined;
    // changesets bumps private packages and never tags them, so their last bump always looks as if it were on its way.
    const isOldBump = request.onlyUnstamped && isPrivate && opened.releases.tags.size === 0;
    return isOldBump ? undefined : request.version;
  }

  return packages.map((engine) => ({
    ...engine,
    releaseOf(sibling) {
      const dir = pathFrom(engine.location.cwd, sibling.folder);
      const release = known.get(sibling.folder) ?? inPackage({ dir }, () => releaseOf(engine, sibling));
      known.set(sibling.folder, release);
      return release;
    },
  }));
}
