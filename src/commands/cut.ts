import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../io/input-error.js";
import { LIMITS } from "../io/limits.js";
import { readSource } from "../io/read/read-file.js";
import { committedVersion } from "../releases/committed-version.js";
import type { Report } from "../reporters/report.js";
import { cutProject, versionArgument } from "./steps/cut-project.js";
import { guardProject } from "./steps/guard-project.js";
import { openProject, type OpenProject, type ProjectOptions } from "./steps/open-project.js";
import type { WriteOptions } from "./steps/write-plan.js";

export interface CutOptions extends ProjectOptions, WriteOptions {
  /** The version being cut. By default the version file's, when it was bumped. */
  readonly release?: string | undefined;
  /** The release's notes. By default the changelog's section for that version. */
  readonly notes?: string | undefined;
  readonly notesFile?: string | undefined;
  /** Only guard when no release is being cut, instead of failing. */
  readonly ifBumped?: boolean | undefined;
}

/** The cut: every pending pin becomes the version being cut, or nothing is written. */
export async function cut(options: CutOptions = {}): Promise<Report> {
  const opened = await openProject(options);
  const version =
    options.release === undefined
      ? await bumpedVersion(opened)
      : versionArgument(opened, options.release, "--release");
  if (options.ifBumped && (version === undefined || opened.releases.tags.has(version)))
    return guardProject(opened);
  if (version === undefined) throw new InputError(`No release is being cut: ${whyNoVersion(opened)}`);
  const notes = options.notesFile === undefined ? options.notes : readNotesFile(opened, options.notesFile);
  return (await cutProject(opened, { version, notes, dryRun: options.dryRun })).report;
}

async function bumpedVersion({
  location,
  releases: { versionFile },
}: OpenProject): Promise<string | undefined> {
  return versionFile?.version === (await committedVersion(location, versionFile))
    ? undefined
    : versionFile?.version;
}

function whyNoVersion({ releases: { versionFile }, repository }: OpenProject): string {
  if (versionFile === undefined) return "no version file was found. Pass it with --release.";
  const { file, version } = versionFile;
  if (repository === undefined)
    return `without git, a bump of ${file} cannot be seen. Pass the version with --release.`;
  return `${file}'s version, ${version}, is the same as in HEAD. Bump it first, or pass --release.`;
}

function readNotesFile({ location }: OpenProject, file: string): string {
  const path = resolve(location.cwd, file);
  // A shell's <(git log …) is a pipe.
  if (statSync(path, { throwIfNoEntry: false })?.isFIFO()) return readFileSync(path, "utf8");
  return readSource(location, file, LIMITS.textBytes, "--notes-file").text;
}
