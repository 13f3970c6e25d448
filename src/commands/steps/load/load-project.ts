import type { AuditScope } from "../../../claims/claim-query.js";
import { readClaims } from "../../../claims/read-claims.js";
import { History } from "../../../history/history.js";
import { FETCH_REMEDY } from "../../../io/git/objects.js";
import { GitError } from "../../../io/git/run.js";
import { InputError } from "../../../io/input-error.js";
import type { Listing } from "../../../io/read/listing.js";
import { pathFrom, type Location } from "../../../io/read/location.js";
import { committedVersion } from "../../../releases/committed-version.js";
import { buildTimeline } from "../../../releases/timeline/build-timeline.js";
import { readTimeline, type FoundTimeline, type Obstacle } from "../../../releases/timeline/read-timeline.js";
import { pinsOf } from "../../../rule/floors/pins.js";
import type { Project } from "../../../rule/model.js";
import type { Timeline } from "../../../rule/timeline.js";
import type { OpenProject } from "./open-project.js";
import { readEngines, withDependents } from "./siblings.js";

export interface LoadedProject extends OpenProject {
  readonly obstacle: Obstacle | undefined;
  readonly project: Project;
  readonly history: History | undefined;
  listing(): Promise<Listing>;
}

/** The packages of a workspace share one git handle, and so one listing. */
const listings = new WeakMap<Location["git"], Promise<Listing>>();

export function sharedListing(location: Location): Promise<Listing> {
  const listing =
    listings.get(location.git) ??
    import("../../../io/read/listing.js").then(({ listFiles }) => listFiles(location));
  listings.set(location.git, listing);
  return listing;
}

/** A scope may still be on its way, since git can walk the history meanwhile. */
type Opening = Omit<OpenProject, "scope"> & { readonly scope?: AuditScope | Promise<AuditScope> | undefined };

/** Reads the claims and their history: all that the rule needs. */
export async function loadProject(opening: Opening, cutting?: string): Promise<LoadedProject> {
  const { location, config, releases, table, repository, options } = opening;
  if (releases.changelog === undefined && repository?.shallow) {
    throw new InputError(
      "With no changelog the releases are the tags, and a shallow clone may lack some. Fetch them: git fetch --unshallow --tags",
    );
  }
  const listing = (): Promise<Listing> => sharedListing(location);

  async function load({ obstacle, ...found }: FoundTimeline): Promise<LoadedProject> {
    if (obstacle?.fetchHelps && options.requireGit)
      throw new InputError(`--require-git is set, but ${obstacle.reason}. ${obstacle.remedy}`);
    const { onProgress } = options;
    const scope = await opening.scope;
    const opened = { ...opening, scope };
    const timeline = await knowingBump(found.timeline, opened);
    const folder = releases.hasOwnTags ? pathFrom(location.root, location.cwd) : "";
    const history = found.repository?.head
      ? new History(found.repository, timeline, { folder, isStaged: scope?.staged !== undefined, onProgress })
      : undefined;
    const claims = await readClaims({
      location,
      config,
      releases,
      timeline,
      table,
      cutting,
      scope,
      listing,
      onProgress,
      history,
    });
    const manifests = await withDependents(opened, claims.manifests, listing);
    const engines = scope ? [] : await readEngines(opened, listing);
    return {
      ...opened,
      obstacle,
      history,
      listing,
      project: { versions: timeline.versions, timeline, ...claims, manifests, engines },
    };
  }

  const denials = { skipped: config.skipped ?? [], cutting };
  try {
    return await load(await readTimeline(location, releases, denials));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    // Half the tags would point at a wrong first release, so git tells all or nothing.
    const remedy =
      repository?.promisor === undefined ? "Fetch the tags again: git fetch --tags" : FETCH_REMEDY;
    const obstacle = { reason: error.message, remedy, fetchHelps: true, blocksCut: true };
    return load({ timeline: buildTimeline(releases, undefined, denials), obstacle });
  }
}

/** A pin that names the version file's version, above every release, shows a release that only awaits its tag. */
async function knowingBump(
  timeline: Timeline,
  { location, repository, table, releases }: OpenProject,
): Promise<Timeline> {
  const { packageVersion: bumped, versions } = timeline.facts;
  const awaitsTag =
    bumped !== undefined &&
    repository !== undefined &&
    table?.floors.flatMap(pinsOf).some(({ since }) => since === bumped) &&
    timeline.all.every(({ version, isReached }) => !isReached || versions.compare(version, bumped) < 0) &&
    !timeline.has(bumped) &&
    // With no release at all, only a bump that is not committed yet tells a first one from tags that were not fetched.
    (timeline.all.length > 0 || bumped !== (await committedVersion(location, releases.versionFile)));
  return awaitsTag ? timeline.with({ awaitingTag: bumped }) : timeline;
}

/** A first release that is worked out from some of the release lines may be false for the others. */
export function requireEveryLine({ obstacle, project }: LoadedProject): void {
  if (obstacle?.blocksCut && project.timeline.readable.length > 0)
    throw new InputError(`Nothing was written, since ${obstacle.reason}. ${obstacle.remedy}`);
}
