import type { Config } from "../io/config/read-config.js";
import { pathFrom, repositoryOf, type Location } from "../io/read/location.js";
import { chooseVersioning } from "../versions/choose-versioning.js";
import { partsOf, type Parts } from "../versions/parts.js";
import { chooseChangelog, unreadNotice } from "./changelog/choose-changelog.js";
import { readChangelogs } from "./changelog/find-changelogs.js";
import { releaseNotes } from "./changelog/release-notes.js";
import type { ProjectReleases } from "./project-releases.js";
import { findTags } from "./tags/find-tags.js";
import { isBookmark, releaseTags } from "./tags/release-tags.js";
import { knowingPreviews } from "./timeline/numbering.js";
import { chooseVersionFile, toVersionFile } from "./version-files/choose-version-file.js";
import { readDeclarations, statedVersions } from "./version-files/read-declarations.js";

/** How many of a changelog's highest versions are looked for among the tags, to tell which are this project's. */
const RECENT = 10;

/**
 * The files, the tags and the scheme each help to find the others, so all are first read with nothing but their
 * numbers. Only then is the scheme chosen, and every version put into the project's spelling.
 */
export async function readReleases(location: Location, config: Config): Promise<ProjectReleases> {
  // Git is already listing the tags, so the files come first.
  const declarations = await readDeclarations(location, config.versionFile);
  const tagName = /^(.+?)[@/_-]v?\{version\}/.exec(config.tag?.[0] ?? "")?.slice(1) ?? [];
  const names = declarations.names.length > 0 ? declarations.names : tagName;
  const changelogs = await readChangelogs(location, config, names);

  const found = await findTags({
    repository: await repositoryOf(location),
    folder: pathFrom(location.root, location.cwd),
    forms: config.tag,
    declarations,
    known: [...statedVersions(declarations), ...changelogs.flatMap(({ listed }) => listed.slice(-RECENT))],
  });

  const tagged = found.tags.map(({ version }) => version).filter((version) => !isBookmark(version));
  const changelog = chooseChangelog(changelogs, tagged);
  const { listed = [], sections = [] } = changelog ?? {};
  const declared = chooseVersionFile(declarations, [...tagged, ...listed]);
  const ecosystem = declared?.scheme ?? declarations.scheme;
  const allListed = (): Parts[] =>
    sections.flatMap((section) => section.versions.flatMap((text) => partsOf(text) ?? []));
  const scheme = await chooseVersioning({
    ecosystem,
    tagged,
    stated: declared?.stated,
    listed,
    allListed,
  });
  const plain = tagged.flatMap(({ text, qualifier }) => (qualifier === "" && scheme.read(text)) || []);
  const versions = await knowingPreviews(scheme, plain, config.prereleases);
  const versionFile = toVersionFile(declared, versions);

  const isListed = (version: string): boolean => listed.some(({ text }) => versions.read(text) === version);
  const { tags, forms, doubt } = releaseTags(found.tags, versions, isListed);
  const { notes, drafts, unreleased } = releaseNotes(sections, { versions, tags, versionFile });

  return {
    versions,
    packageName: names[0],
    changelog: changelog?.file,
    notes,
    drafts,
    unreleased,
    changelogNotice: notes.size === 0 && tags.size > 0 ? unreadNotice(changelogs) : undefined,
    tags,
    tagForms: config.tag ?? forms,
    hasOwnTags: found.isOwn,
    versionFile,
    // Naming the forms in the config says that no other tag is a release.
    doubt: found.doubt ?? (config.tag === undefined ? doubt : undefined),
    versionOfTag: (name) => versions.read(found.versionOf(name)?.text ?? ""),
  };
}
