import type { History } from "../../claims/claim-query.js";
import { readClaims } from "../../claims/read-claims.js";
import { GitError } from "../../io/git/run.js";
import { InputError } from "../../io/input-error.js";
import type { Listing } from "../../io/read/listing.js";
import type { Location } from "../../io/read/location.js";
import { committedVersion } from "../../releases/committed-version.js";
import { isSnapshot } from "../../releases/untagged-release.js";
import type { Project, Timeline } from "../../rule/model.js";
import type { OpenProject } from "./open-project.js";
import { readHistory, type FoundHistory, type Obstacle } from "./read-history.js";
import { readEngines, withDependents } from "./siblings.js";

export interface LoadedProject extends OpenProject {
  readonly obstacle: Obstacle | undefined;
  readonly project: Project;
  listing(): Promise<Listing>;
}

/** The packages of a workspace share one git handle, and so one listing. */
const listings = new WeakMap<Location["git"], Promise<Listing>>();

function sharedListing(location: Location): Promise<Listing> {
  const listing =
    listings.get(location.git) ??
    import("../../io/read/listing.js").then(({ listFiles }) => listFiles(location));
  listings.set(location.git, listing);
  return listing;
}

/** Reads the claims and their history: all that the rule needs. */
export async function loadProject(opened: OpenProject, cutting?: string): Promise<LoadedProject> {
  const { location, config, releases, table, repository, options } = opened;
  if (releases.changelog === undefined && repository?.shallow) {
    throw new InputError(
      "With no changelog the releases are the tags, and a shallow clone may lack some. Fetch them: git fetch --unshallow --tags",
    );
  }
  const listing = (): Promise<Listing> => sharedListing(location);

  async function load({ history, obstacle }: FoundHistory): Promise<LoadedProject> {
    if (obstacle?.fetchHelps && options.requireGit)
      throw new InputError(`--require-git is set, but ${obstacle.reason}. ${obstacle.remedy}`);
    const { onProgress } = options;
    const timeline = await readTimeline(opened, history);
    const claims = await readClaims({
      location,
      config,
      releases,
      timeline,
      table,
      cutting,
      listing,
      onProgress,
      history,
    });
    const { commits = [], trunk, isAncestor = () => false } = history ?? {};
    return {
      ...opened,
      obstacle,
      listing,
      project: {
        versions: releases.versions,
        timeline,
        commits,
        trunk,
        isAncestor,
        ...claims,
        manifests: await withDependents(opened, claims.manifests, listing),
        engines: await readEngines(opened, listing),
      },
    };
  }

  try {
    return await load(await readHistory(opened));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    // Half the tags would point at a wrong first release, so git tells all or nothing.
    const remedy =
      repository?.promisor === undefined
        ? "Fetch the tags again: git fetch --tags"
        : "Make the remote reachable, or clone without --filter.";
    return load({ obstacle: { reason: error.message, remedy, fetchHelps: true, blocksCut: true } });
  }
}

async function readTimeline(opened: OpenProject, history: History | undefined): Promise<Timeline> {
  const { location, repository, table } = opened;
  const { changelog, notes, tags, versionFile, versions, doubt } = opened.releases;
  const known = [...tags.keys(), ...notes.keys()].filter((version) => !isSnapshot(version));
  const releases: Timeline["releases"] = new Map(known.map((version) => [version, notes.get(version)]));
  const isReached = (version: string): boolean =>
    notes.has(version) || (history?.reached.has(version) ?? (changelog === undefined && doubt === undefined));
  const elsewhere = new Set(known.filter((version) => !isReached(version)));

  const packageVersion = versionFile?.isDevelopment ? undefined : versionFile?.version;
  const isPinned = table?.floors.some(({ since }) => since === packageVersion);
  const awaitsTag =
    isPinned &&
    packageVersion !== undefined &&
    repository !== undefined &&
    known.every((version) => elsewhere.has(version) || versions.compare(version, packageVersion) < 0) &&
    !releases.has(packageVersion) &&
    // With no release at all, only a bump that is not committed yet tells a first one from tags that were not fetched.
    (releases.size > 0 || packageVersion !== (await committedVersion(location, versionFile)));
  return {
    releases,
    elsewhere,
    inDoubt: doubt !== undefined,
    changelog,
    packageVersion,
    development: versionFile?.isDevelopment ? versionFile.version : undefined,
    awaitingTag: awaitsTag ? packageVersion : undefined,
    untagged: history?.untagged,
  };
}
