import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../io/input-error.js";
import { LIMITS } from "../io/limits.js";
import { locateProject } from "../io/read/location.js";
import { readSource } from "../io/read/read-file.js";
import type { Report } from "../reporters/report.js";
import { cutPackages, type NoCut } from "./steps/cut/cut-packages.js";
import { versionArgument, type CutRequest } from "./steps/cut/cut-project.js";
import { findBump, isReleasePullRequest, whyNoBump } from "./steps/cut/find-bump.js";
import { openPackages, type OpenProject, type ProjectOptions } from "./steps/load/open-project.js";
import type { WriteOptions } from "./steps/write/write-plan.js";

export interface CutOptions extends ProjectOptions, WriteOptions {
  /** The version being cut. By default the version file's, when it was bumped. */
  readonly release?: string | undefined;
  /** The release's notes. By default the changelog's section for that version. */
  readonly notes?: string | undefined;
  readonly notesFile?: string | undefined;
  /** Only guard when no release is being cut, instead of failing. */
  readonly ifBumped?: boolean | undefined;
  /** Commit the stamps, and nothing else. */
  readonly commit?: boolean | undefined;
}

/** The cut: every pending pin becomes the version being cut, or nothing is written. */
export async function cut(options: CutOptions = {}): Promise<Report> {
  const { release, notesFile, ifBumped, dryRun } = options;
  const commit = options.commit === true;
  const packages = await openPackages(options);
  if (release !== undefined && !packages.some((opened) => takesRelease(opened, release))) {
    throw new InputError(
      `No package here is at ${release} or shares the workspace's version. Name the one to cut with --cwd.`,
    );
  }
  let notes = options.notes;
  const requestFor = async (opened: OpenProject): Promise<CutRequest | NoCut> => {
    const isNamed = release !== undefined && takesRelease(opened, release);
    const bump = isNamed && !(ifBumped && commit) ? undefined : await findBump(opened);
    const version = isNamed ? versionArgument(opened, release, "--release") : bump?.version;
    const mayOnlyGuard = ifBumped || (opened.dir !== undefined && !isNamed);
    if (version === undefined) {
      if (mayOnlyGuard) return { why: whyNoBump(opened), isInDoubt: await mayHideRelease(opened) };
      throw new InputError(`No release is being cut: ${whyNoBump(opened)}`);
    }
    const tag = opened.releases.tags.get(version);
    if (mayOnlyGuard && tag) return { why: `${version} is already tagged as ${tag.name}.` };
    if (ifBumped && commit && bump?.uncommittedIn !== undefined) {
      throw new InputError(
        `the bump to ${bump.version} is not committed, so the stamps would be committed without it. If a git hook rejected the release tool's commit, mend that. Commit the bump and run this again, or leave out --commit. Nothing was written.`,
        bump.uncommittedIn,
      );
    }
    if (notesFile !== undefined) notes ??= readNotesFile(options.cwd ?? ".", notesFile);
    const onlyUnstamped = !isNamed && bump?.onlyUnstamped;
    return { version, onlyUnstamped, notes: release === undefined || isNamed ? notes : undefined };
  };
  const commitIn = commit ? locateProject(options.cwd) : undefined;
  return (await cutPackages(packages, requestFor, { dryRun, commitIn })).report;
}

/** A release pull request that shows no bump here is another package's, unless there is no other or no history to tell. */
async function mayHideRelease(opened: OpenProject): Promise<boolean> {
  const {
    dir,
    location,
    repository,
    releases: { versionFile, tags },
  } = opened;
  if (versionFile && (versionFile.isDevelopment || tags.has(versionFile.version))) return false;
  const isAlone = dir === undefined && location.cwd === location.root;
  return (isAlone || repository?.shallow === true) && isReleasePullRequest(opened);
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

function readNotesFile(folder: string, file: string): string {
  const cwd = resolve(folder);
  // A shell's <(git log …) is a pipe.
  if (statSync(resolve(cwd, file), { throwIfNoEntry: false })?.isFIFO())
    return readFileSync(resolve(cwd, file), "utf8");
  return readSource({ cwd, root: cwd }, file, LIMITS.textBytes, "--notes-file").text;
}
