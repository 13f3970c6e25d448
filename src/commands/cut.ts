import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../io/input-error.js";
import { LIMITS } from "../io/limits.js";
import type { Location } from "../io/read/location.js";
import { parsePackageJson, readPackageJson } from "../io/read/package-json.js";
import { readSource } from "../io/read/read-file.js";
import { committedVersion } from "../releases/committed-version.js";
import { findUntaggedRelease, isSnapshot } from "../releases/untagged-release.js";
import type { Report } from "../reporters/report.js";
import { commitStamps } from "./steps/commit-stamps.js";
import { cutPackages } from "./steps/cut-packages.js";
import { versionArgument, type CutRequest } from "./steps/cut-project.js";
import { openPackages, type OpenProject, type ProjectOptions } from "./steps/open-project.js";
import type { WriteOptions } from "./steps/write-plan.js";

export interface CutOptions extends ProjectOptions, WriteOptions {
  /** The version being cut. By default the version file's, when it was bumped. */
  readonly release?: string | undefined;
  /** The release's notes. By default the changelog's section for that version. */
  readonly notes?: string | undefined;
  readonly notesFile?: string | undefined;
  /** Only guard when no release is being cut, instead of failing. */
  readonly ifBumped?: boolean | undefined;
  /** Commit the stamped files, and nothing else. */
  readonly commit?: boolean | undefined;
}

/** The cut: every pending pin becomes the version being cut, or nothing is written. */
export async function cut(options: CutOptions = {}): Promise<Report> {
  const { release, notesFile, ifBumped } = options;
  const packages = await openPackages(options);
  if (release !== undefined && !packages.some((opened) => takesRelease(opened, release))) {
    throw new InputError(
      `No package here is at ${release} or shares the workspace's version. Name the one to cut with --cwd.`,
    );
  }
  let notes = options.notes;
  const requestFor = async (opened: OpenProject): Promise<CutRequest | undefined> => {
    const isNamed = release !== undefined && takesRelease(opened, release);
    const found = isNamed
      ? { version: versionArgument(opened, release, "--release") }
      : await bumpedVersion(opened);
    const mayOnlyGuard = ifBumped || (opened.dir !== undefined && !isNamed);
    if (mayOnlyGuard && (found === undefined || opened.releases.tags.has(found.version))) return undefined;
    if (found === undefined) throw new InputError(`No release is being cut: ${whyNoVersion(opened)}`);
    if (notesFile !== undefined) notes ??= readNotesFile(options.cwd ?? ".", notesFile);
    return { ...found, notes: release === undefined || isNamed ? notes : undefined };
  };
  const { report } = await cutPackages(packages, requestFor, options);
  return options.commit === true && !options.dryRun ? commitStamps(options.cwd, report) : report;
}

/** At a workspace's root, `--release` is for the root, for packages that share its version, and for those at that one. */
function takesRelease(
  { dir = ".", releases: { versionFile, versions } }: OpenProject,
  release: string,
): boolean {
  return (
    dir === "." ||
    (versionFile !== undefined &&
      ((versionFile.file.startsWith("../") && !versionFile.file.endsWith(".json")) ||
        versionFile.version === versions.read(release)))
  );
}

async function bumpedVersion(
  opened: OpenProject,
): Promise<Pick<CutRequest, "version" | "onlyUnstamped"> | undefined> {
  const { location, repository, releases } = opened;
  const { versionFile } = releases;
  if (versionFile === undefined) return bumpedToSnapshot(location);
  if (versionFile.isDevelopment) return undefined;
  const { version } = versionFile;
  if (version !== (await committedVersion(location, versionFile))) return { version };
  const untagged = repository && (await findUntaggedRelease(location, repository, releases));
  return untagged && { version, onlyUnstamped: true };
}

/** A snapshot's version counts as none, but the script that wrote it goes on to run the cut. */
async function bumpedToSnapshot(location: Location): Promise<{ version: string } | undefined> {
  const { source, version } = (await readPackageJson(location)) ?? {};
  if (source === undefined || version === undefined || !isSnapshot(version)) return undefined;
  const versionIn = async (text: string): Promise<string | undefined> =>
    (await parsePackageJson({ ...source, text })).version;
  const committed = await committedVersion(location, {
    file: source.file,
    version,
    isDevelopment: false,
    versionIn,
  });
  return version === committed ? undefined : { version };
}

function whyNoVersion({ releases: { versionFile, tags }, repository }: OpenProject): string {
  if (versionFile === undefined) return "no version file was found. Pass it with --release.";
  const { file, version, isDevelopment } = versionFile;
  if (isDevelopment)
    return `${file} has a development version of ${version}. Set the release's version first, or pass --release.`;
  if (repository === undefined)
    return `without git, a bump of ${file} cannot be seen. Pass the version with --release.`;
  return `${file}'s version, ${version}, is the same as in HEAD. ${tags.has(version) ? "Bump it first, or pass --release" : `To cut it, pass --release ${version}`}.`;
}

function readNotesFile(folder: string, file: string): string {
  const cwd = resolve(folder);
  // A shell's <(git log …) is a pipe.
  if (statSync(resolve(cwd, file), { throwIfNoEntry: false })?.isFIFO())
    return readFileSync(resolve(cwd, file), "utf8");
  return readSource({ cwd, root: cwd }, file, LIMITS.textBytes, "--notes-file").text;
}
