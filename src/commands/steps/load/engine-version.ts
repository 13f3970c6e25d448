import { repositoryOf, type Location } from "../../../io/read/location.js";
import { readPackageJson } from "../../../io/read/package-json.js";
import type { ProjectReleases } from "../../../releases/project-releases.js";
import type { TableFloor } from "../../../rule/floors/model.js";
import { withOwnEnds } from "../../../rule/floors/pins.js";
import type { Dependency } from "../../../rule/requirements/model.js";
import { SEMVER } from "../../../versions/semver.js";
import { NEXT } from "../../../versions/versioning.js";

/** The engine as its dependents see it. Some release tools never commit a bump, so a tag may be ahead of package.json. */
export async function describeEngine(
  location: Location,
  { tags, versionFile }: ProjectReleases,
): Promise<Dependency> {
  const { name, version: stated } = (await readPackageJson(location)) ?? {};
  const bumped = SEMVER.read(versionFile?.isDevelopment === false ? versionFile.version : "") ?? "0.0.0";
  const later = [...tags].flatMap(([written, { commit }]) => {
    const version = SEMVER.read(written);
    return version !== undefined && SEMVER.compare(version, bumped) > 0 ? { version, commit } : [];
  });
  const repository = later.length > 0 ? await repositoryOf(location) : undefined;
  const graph = await repository?.graph();
  const reached = later.filter(({ commit }) => graph?.isAncestor(commit, repository?.head ?? ""));
  const engineVersion = SEMVER.ascending(reached.map(({ version }) => version)).at(-1) ?? bumped;
  return { engine: name, engineVersion, standIn: stated === engineVersion ? undefined : stated };
}

/** The engine's floors as they hold on this branch, for a command that has no timeline of the engine's. */
export async function floorsOfLine(
  location: Location,
  floors: readonly TableFloor[],
  readReleases: () => Promise<ProjectReleases>,
): Promise<readonly TableFloor[]> {
  if (floors.every(({ deprecated = NEXT, removed = NEXT }) => deprecated === NEXT && removed === NEXT))
    return floors;
  const releases = await readReleases();
  const { engineVersion = NEXT } = await describeEngine(location, releases);
  const isElsewhere = (pin: string): boolean =>
    releases.tags.has(releases.versions.read(pin) ?? pin) && SEMVER.compare(pin, engineVersion) > 0;
  return floors.map((floor) => withOwnEnds(floor, isElsewhere));
}
