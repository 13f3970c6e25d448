import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import type { Config } from "../../io/config/read-config.js";
import type { Globs } from "../../io/config/values.js";
import { LIMITS } from "../../io/limits.js";
import type { Folders } from "../../io/read/location.js";
import { readBytes, readSourceIfThere } from "../../io/read/read-file.js";
import type { Source } from "../../io/syntax/source.js";
import { byNumbers, partsOf, type Parts } from "../../versions/parts.js";
import { formatOf } from "./formats.js";
import { readSections, type Section } from "./sections.js";

/** A file that may be the changelog, with its archives. */
export interface Changelog {
  readonly file: string;
  readonly sections: readonly Section[];
  /** The versions that it calls released at its top and bottom, in ascending order: enough to tell what it is. */
  readonly listed: readonly Parts[];
  /** It is the changelog even while it lists nothing: the config names it, or it is CHANGELOG.md. */
  readonly isCertain: boolean;
}

const NAMES = ["changelog", "changes", "history", "news", "releasenotes", "releases"];
const FILE_NAME = /^([a-z_-]+)(?:\.(?:md|markdown|mdx|rst|adoc|asciidoc|rdoc|txt))?$/;
const SAMPLE = 20;
const DOCS_FOLDER = /^docs?(?:\/(?:source|src|en))?$/i;

/** The files that may be the changelog, by the likelihood of their names. */
export async function readChangelogs(
  folders: Folders,
  { changelog }: Config,
  names: readonly string[],
): Promise<Changelog[]> {
  if (changelog === false) return [];
  const configured = changelog === undefined ? [] : await readConfigured(folders, changelog);
  if (configured.length > 0) return [parse(configured, names, true)];

  const usual = readdirSync(folders.cwd)
    .filter((name) => name.toLowerCase() === "changelog.md")
    .flatMap((name) => readSourceIfThere(folders, name, LIMITS.textBytes) ?? []);
  const found = usual.length > 0 ? [parse(usual, names, true)] : [];
  // A file at the top often only points to the one in the manual.
  const waiting = [""];
  for (const folder of waiting) {
    if (found.some(({ listed }) => listed.length > 0)) break;
    const entries = readdirSync(join(folders.cwd, folder), { withFileTypes: true });
    const paths = entries.map(({ name }) => posix.join(folder, name));
    waiting.push(...paths.filter((path, at) => DOCS_FOLDER.test(path) && entries[at]?.isDirectory()));
    for (const file of byLikelihood(paths)) {
      const source = usual.some((one) => one.file === file) ? undefined : readLeniently(folders, file);
      if (source !== undefined) found.push(parse([source], names, false));
    }
  }
  return found;
}

function byLikelihood(files: readonly string[]): string[] {
  const rank = (file: string): number =>
    NAMES.indexOf(FILE_NAME.exec(posix.basename(file).toLowerCase())?.[1]?.replace(/[_-]/g, "") ?? "");
  return files.filter((file) => rank(file) !== -1).sort((left, right) => rank(left) - rank(right));
}

/** Old files are often Latin-1, and nobody asked for this one to be read, so its encoding is no error. */
function readLeniently({ cwd }: Folders, file: string): Source | undefined {
  const path = join(cwd, file);
  const bytes = readBytes(path, file, LIMITS.textBytes);
  return bytes && { file, path, text: bytes.toString() };
}

function parse(sources: readonly Source[], names: readonly string[], isCertain: boolean): Changelog {
  const sections = sources.flatMap((source) => readSections(source, formatOf(source.file), names));
  const releases = sections.filter(({ versions, status }) => versions.length > 0 && status !== "unreleased");
  releases.splice(SAMPLE, releases.length - 2 * SAMPLE);
  const listed = releases.flatMap(({ versions }) => versions).flatMap((written) => partsOf(written) ?? []);
  return { file: sources[0]?.file ?? "", sections, listed: listed.reverse().sort(byNumbers), isCertain };
}

async function readConfigured(folders: Folders, { globs, error, onMatch }: Globs): Promise<Source[]> {
  const ignore = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  if (ignore.length === globs.length) throw error(`"changelog" only excludes files.`);
  const sources = new Map<string, Source>();
  for (const glob of globs.filter((pattern) => !pattern.startsWith("!"))) {
    const matched = /[*?[{(]/.test(glob)
      ? await (
          await import("tinyglobby")
        ).glob(glob, { cwd: folders.cwd, ignore, dot: true, expandDirectories: false })
      : [glob];
    const found = matched.sort().flatMap((file) => readSourceIfThere(folders, file, LIMITS.textBytes) ?? []);
    if (onMatch !== undefined) onMatch(glob, found.length > 0);
    else if (found.length === 0)
      throw error(
        `the changelog ${JSON.stringify(glob)} matches no file. For a project that keeps none, write false.`,
      );
    for (const source of found) sources.set(source.path, source);
  }
  return [...sources.values()];
}
