import { oncePer } from "../../../collections/once-per.js";
import { currentBranch } from "../../../io/git/commits.js";
import type { Repository } from "../../../io/git/repository.js";
import { readPackageJson } from "../../../io/read/package-json.js";
import { formatOf } from "../../../releases/changelog/formats.js";
import { readSections } from "../../../releases/changelog/sections.js";
import { committedText, committedVersion } from "../../../releases/committed-version.js";
import { findUntaggedRelease } from "../../../releases/untagged-release.js";
import { isSnapshot } from "../../../versions/snapshot.js";
import { versionInRevision } from "../../../releases/version-files/choose-version-file.js";
import { readDeclarations } from "../../../releases/version-files/read-declarations.js";
import type { OpenProject } from "../load/open-project.js";

/** The release that a project's files show is being made. */
export interface Bump {
  readonly version: string;
  /** The file that shows it, where that change is not committed. */
  readonly uncommittedIn?: string | undefined;
  /** It was committed earlier, so what was merged since then is not part of it. */
  readonly onlyUnstamped?: boolean;
}

export async function findBump(opened: OpenProject): Promise<Bump | undefined> {
  const { location, repository, releases } = opened;
  const { versionFile } = releases;
  if (versionFile?.isDevelopment) return undefined;
  if (versionFile && versionFile.version !== (await committedVersion(location, versionFile)))
    return { version: versionFile.version, uncommittedIn: versionFile.file };
  const snapshot = await bumpToSnapshot(opened);
  if (snapshot !== undefined || repository?.head === undefined) return snapshot;

  const inWorkTree = await newVersionSince(opened, repository.head);
  if (inWorkTree) return { version: inWorkTree.version, uncommittedIn: inWorkTree.file };
  const untagged = await findUntaggedRelease(location, repository, releases);
  if (untagged) return { version: untagged.version, onlyUnstamped: true };
  // Nothing was merged after HEAD, so a bump there needs no changelog to tell what it contains.
  const [parent] = (await repository.graph()).parents.get(repository.head) ?? [];
  const inHead = parent === undefined ? undefined : await newVersionSince(opened, parent);
  return inHead && { version: inHead.version };
}

const isOnReleaseBranch = oncePer(async (repository: Repository) =>
  (await currentBranch(repository)).startsWith("release-please--"),
);

/** On the branch of release-please's pull request, the last commit is a release, whichever files it changes. */
export async function isReleasePullRequest({ repository }: OpenProject): Promise<boolean> {
  return repository !== undefined && isOnReleaseBranch(repository);
}

/** An untagged version that the project's files name, and did not name at `commit`. */
async function newVersionSince(
  opened: OpenProject,
  commit: string,
): Promise<{ version: string; file: string } | undefined> {
  const { location, config, releases } = opened;
  const { versions, versionFile, tags, notes, changelog, packageName } = releases;
  const isRelease = await isReleasePullRequest(opened);
  const { files, configured } = await readDeclarations(location, config.versionFile);
  const current = [versionFile?.version, versions.ascending(tags.keys()).at(-1)];
  for (const declared of configured ? [configured] : files) {
    const { file } = declared.source;
    const version = versions.read(declared.stated?.text ?? "");
    if (version === undefined || versions.isDevelopment(version) || tags.has(version)) continue;
    const text = await committedText(location, commit, file);
    const before = versions.read((await versionInRevision(declared, text ?? ""))?.text ?? "");
    // A release tool may bump a file that was in step with the releases, and leave the version file to a later script.
    const isOwn = file === versionFile?.file || (before !== undefined && current.includes(before));
    if (before !== version && (isRelease || (isOwn && text !== undefined))) return { version, file };
  }

  // Beside a version file, a new section may only be written ahead of its release.
  const version = versions.ascending(notes.keys()).at(-1);
  if (changelog === undefined || version === undefined || tags.has(version)) return undefined;
  if (versionFile !== undefined && !isRelease) return undefined;
  const text = await committedText(location, commit, changelog);
  if (text === undefined) return isRelease ? { version, file: changelog } : undefined;
  const wasListed = readSections(
    { file: changelog, path: "", text },
    formatOf(changelog),
    packageName ? [packageName] : [],
  ).some(
    (section) =>
      section.status === "released" && section.versions.some((written) => versions.read(written) === version),
  );
  return wasListed ? undefined : { version, file: changelog };
}

/** A snapshot's version counts as none, but the script that wrote it goes on to run the cut. */
async function bumpToSnapshot({ location, repository, releases }: OpenProject): Promise<Bump | undefined> {
  if (releases.versionFile !== undefined || repository === undefined) return undefined;
  const { source, version } = (await readPackageJson(location)) ?? {};
  if (source === undefined || version === undefined || !isSnapshot(version)) return undefined;
  const committed = await committedText(location, repository.head, source.file);
  return committed?.includes(JSON.stringify(version)) ? undefined : { version };
}

export function whyNoBump({ releases: { versionFile, tags }, repository }: OpenProject): string {
  if (versionFile === undefined) return "no version file was found. Pass the version with --release.";
  const { file, version, isDevelopment } = versionFile;
  if (isDevelopment)
    return `${file} has a development version of ${version}. Set the release's version first, or pass --release.`;
  if (repository === undefined)
    return `without git, a bump of ${file} cannot be seen. Pass the version with --release.`;
  return `${file}'s version, ${version}, is the same as in HEAD. ${tags.has(version) ? "Bump it first, or pass --release" : `To cut it, pass --release ${version}`}.`;
}
