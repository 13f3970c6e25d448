import { repositoryOf, type Location } from "../../../io/read/location.js";
import { readPackageJson } from "../../../io/read/package-json.js";
import type { ProjectReleases } from "../../../releases/project-releases.js";
import type { Dependency } from "../../../rule/requirements/model.js";
import { SEMVER } from "../../../versions/semver.js";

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
