import type { Config } from "../io/config/read-config.js";
import { repositoryOf, type Location } from "../io/read/location.js";
import { parsePackageJson, readPackageJson } from "../io/read/package-json.js";
import { SEMVER } from "../versions/semver.js";
import { readChangelogs } from "./changelog/find-changelogs.js";
import { notesByRelease } from "./changelog/parse-changelog.js";
import type { ProjectReleases } from "./project-releases.js";
import { versionOfTag, versionTags } from "./tags/version-tags.js";

export async function readReleases(location: Location, config: Config): Promise<ProjectReleases> {
  const { name, version } = (await readPackageJson(location)) ?? {};
  const packageName = name ?? /^(.+?)[@/_-]v?\{version\}/.exec(config.tag?.[0] ?? "")?.[1];
  const changelogs = await readChangelogs(location, config);
  const notes = notesByRelease(changelogs, packageName);
  const versionIn = async (text: string): Promise<string | undefined> =>
    (await parsePackageJson({ file: "package.json", path: "", text })).version;
  return {
    versions: SEMVER,
    packageName,
    changelog: changelogs[0]?.file,
    notes,
    tags: versionTags((await repositoryOf(location))?.tags ?? new Map(), config.tag?.[0]),
    tagForms: config.tag ?? ["v{version}", "{version}"],
    versionFile:
      version === undefined ? undefined : { file: "package.json", version, isDevelopment: false, versionIn },
    doubt: undefined,
    versionOfTag: (tag) => versionOfTag(tag, config.tag?.[0]),
  };
}
