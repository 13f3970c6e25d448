import { readAncestry } from "../../io/git/graph.js";
import { headCommit, type Repository } from "../../io/git/repository.js";
import type { Progress } from "../../io/git/trees.js";
import { InputError } from "../../io/input-error.js";
import { WORK_TREE, type Project, type Timeline } from "../../rule/model.js";
import { readChangelogs } from "../../releases/changelog/find-changelogs.js";
import { notesByRelease } from "../../releases/changelog/parse-changelog.js";
import { readConfig, type Config } from "../../io/config/read-config.js";
import { evidencedInWorkTree, evidenceFiles } from "../../claims/floors/evidence.js";
import { readHistory, type Unproven } from "./read-history.js";
import type { Listing } from "../../io/read/listing.js";
import { committedVersion, readPackageJson } from "../../io/read/package-json.js";
import { noTableError, readTable, type Table } from "../../claims/floors/read-table.js";
import { versionTags, type VersionTag } from "../../releases/tags/version-tags.js";
import { locateProject, repositoryOf, type Location } from "../../io/read/location.js";

export interface ProjectOptions {
  /** The project's folder. By default the current one. */
  readonly cwd?: string | undefined;
  /** Fail where git cannot prove the pins, instead of saying so. */
  readonly requireGit?: boolean | undefined;
  readonly onProgress?: Progress | undefined;
}

export interface LoadedProject {
  readonly location: Location;
  readonly repository: Repository | undefined;
  readonly config: Config;
  readonly table: Table | undefined;
  readonly packageName: string | undefined;
  readonly packageVersion: string | undefined;
  readonly tags: ReadonlyMap<string, VersionTag>;
  /** Absent when the config has no globs to match. */
  readonly listing: Listing | undefined;
  readonly unproven: Unproven | undefined;
  readonly facts: Omit<Project, "isAncestor">;
}

export async function loadProject(options: ProjectOptions): Promise<LoadedProject> {
  const location = locateProject(options.cwd);
  const config = await readConfig(location);
  const table = await readTable(location, config);
  if (table === undefined && config.placeholders.length === 0) throw noTableError();
  const floors = table?.floors ?? [];
  const { name, version: packageVersion } = (await readPackageJson(location)) ?? {};
  const packageName = name ?? /^(.+?)[@/_-]v?\{version\}/.exec(config.tag ?? "")?.[1];
  const changelogs = await readChangelogs(location, config);
  const listed = notesByRelease(changelogs, packageName);

  const repository = await repositoryOf(location);
  const tags = versionTags(repository?.tags ?? new Map(), config.tag);
  const changelog = changelogs[0]?.file;
  if (changelog === undefined && repository?.shallow) {
    throw new InputError(
      "With no changelog the releases are the tags, and a shallow clone may lack some. Fetch them: git fetch --unshallow --tags",
    );
  }
  const releases: Timeline["releases"] =
    changelog === undefined ? new Map([...tags.keys()].map((version) => [version, undefined])) : listed;

  const { listing, ...copies } = await readCopies(location, config, table);
  const evidence = evidenceFiles(location, floors);
  const { unproven, ...history } = await readHistory({
    location,
    config,
    table,
    evidence,
    listing,
    tags,
    releases,
    placeholders: copies.placeholders,
    onProgress: options.onProgress,
  });
  if (unproven !== undefined && options.requireGit) {
    throw new InputError(`--require-git is set, but ${unproven.reason}. ${unproven.remedy}`);
  }

  const mayAwaitTag = changelog === undefined && floors.some(({ since }) => since === packageVersion);
  // With no tags at all, only a bump that is not committed yet tells a first release from tags that were not fetched.
  const awaitsTag =
    mayAwaitTag &&
    repository !== undefined &&
    !releases.has(packageVersion ?? "") &&
    (releases.size > 0 || packageVersion !== (await committedVersion(location, repository)));
  const facts = {
    floors,
    timeline: {
      releases,
      changelog,
      packageVersion: packageVersion,
      awaitingTag: awaitsTag ? packageVersion : undefined,
    },
    tagged: new Set(tags.keys()),
    evidenced: await evidencedInWorkTree(location, evidence, listing),
    ...copies,
    ...history,
  };
  return {
    location,
    repository,
    config,
    table,
    packageName,
    packageVersion,
    tags,
    listing,
    unproven,
    facts,
  };
}

async function readCopies(
  location: Location,
  config: Config,
  table: Table | undefined,
): Promise<Pick<Project, "mirrors" | "placeholders" | "manifests"> & { listing: Listing | undefined }> {
  if (!config.mirrors && !config.manifests && config.placeholders.length === 0) {
    return { listing: undefined, mirrors: [], placeholders: [], manifests: [] };
  }
  const [{ listFiles, selectFiles }, { scanCopies }, { readManifests }] = await Promise.all([
    import("../../io/read/listing.js"),
    import("../../claims/scan-files.js"),
    import("../../claims/requirements/read-manifests.js"),
  ]);
  const listing = await listFiles(location);
  const copies = scanCopies(location, config, listing, new Set(table?.floors.map(({ name }) => name)));
  if (config.manifests === undefined) return { listing, ...copies, manifests: [] };
  const configured = selectFiles(location, listing, config.manifests);
  const query = {
    folders: location,
    listing,
    configured,
    chosen: configured,
    key: config.manifests.key,
    table,
  };
  return { listing, ...copies, manifests: await readManifests(query) };
}

/** Runs a pure decision. Few need the commit graph, so it is read only if the decision asks about ancestry. */
export async function decide<Decision>(
  { repository, facts }: LoadedProject,
  decision: (project: Project) => Decision,
): Promise<Decision> {
  let asked = false;
  const unaided = decision({ ...facts, isAncestor: () => (asked = true) });
  if (!asked || repository === undefined) return unaided;
  const head = await headCommit(repository);
  const isAncestor = await readAncestry(
    repository,
    [...facts.tags.map(({ commit }) => commit), head ?? []].flat(),
  );
  return decision({
    ...facts,
    isAncestor: (ancestor, descendant) =>
      isAncestor(ancestor, descendant === WORK_TREE ? (head ?? "") : descendant),
  });
}
