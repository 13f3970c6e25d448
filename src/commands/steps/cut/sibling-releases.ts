import { realpathSync } from "node:fs";
import { pathFrom } from "../../../io/read/location.js";
import type { Sibling } from "../../../rule/requirements/model.js";
import { isSnapshot } from "../../../versions/snapshot.js";
import type { CutRequest } from "./cut-project.js";
import { openProject, type OpenProject } from "../load/open-project.js";
import { inPackage, siteIn } from "../load/packages.js";

type SiblingRequest = Pick<CutRequest, "version" | "onlyUnstamped">;

/**
 * Lets each engine ask whether the command releases a package that depends on it. That package may have no claims, and
 * so be none of `packages`.
 */
export function withSiblingReleases(
  packages: readonly OpenProject[],
  requestFor: (opened: OpenProject) => Promise<SiblingRequest | undefined>,
): OpenProject[] {
  const releases = new Map<string, Promise<string | undefined>>();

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

  return packages.map((engine) => {
    let own: Promise<SiblingRequest | undefined> | undefined;
    return {
      ...engine,
      async releaseOf(sibling) {
        // Reading a package's releases takes git processes, and no one waits for an engine that ships all its floors.
        const request = await (own ??= requestFor(engine));
        if (request !== undefined && !request.onlyUnstamped && !isSnapshot(request.version)) return undefined;
        const dir = pathFrom(engine.location.cwd, sibling.folder);
        const release = releases.get(sibling.folder) ?? inPackage({ dir }, () => releaseOf(engine, sibling));
        releases.set(sibling.folder, release);
        return release;
      },
    };
  });
}
