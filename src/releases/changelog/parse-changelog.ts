import type { Source } from "../../io/syntax/source.js";
import { SEMVER } from "../../versions/semver.js";
import type { ProjectReleases } from "../project-releases.js";
import { MARKDOWN } from "./formats.js";
import { readSections, type Section } from "./sections.js";
import { visibleText } from "./visible-text.js";

export interface ChangelogRelease {
  readonly version: string;
  /** The text that a reader sees under the release's heading. */
  readonly notes: string;
}

export interface ChangelogOptions {
  /** The package's name, so that headings of sibling packages in the same file are left out. */
  readonly name?: string | undefined;
}

export function visibleNotes({ markup, format: { hidden } }: Section): string {
  return visibleText(hidden ? markup.replace(hidden, " ") : markup);
}

/** Each version's notes, made visible only when asked for: the guard needs few of them. */
export function notesByVersion(
  sections: readonly Section[],
  read: (written: string, section: Section) => string | undefined,
): Map<string, () => string> {
  const repeats = new Map<string, (() => string)[]>();
  const notes = new Map<string, () => string>();
  for (const section of sections) {
    for (const written of section.versions) {
      const version = read(written, section);
      if (version === undefined) continue;
      const own = (): string => visibleNotes(section);
      const first = notes.get(version);
      if (first === undefined) notes.set(version, own);
      else if (!repeats.get(version)?.push(own)) repeats.set(version, [first, own]);
    }
  }
  for (const [version, parts] of repeats) notes.set(version, () => parts.map((part) => part()).join("\n\n"));
  return notes;
}

/** The semver releases that a changelog lists, in the order of the file. */
export function parseChangelog(text: string, { name }: ChangelogOptions = {}): ChangelogRelease[] {
  const sections = readSections({ file: "changelog", path: "", text }, MARKDOWN, name ? [name] : []);
  const releases = notesByVersion(sections, (written, { status }) =>
    status === "released" ? SEMVER.read(written) : undefined,
  );
  return [...releases].map(([version, notes]) => ({ version, notes: notes() }));
}

/**
 * The visible text of notes handed to a cut. They may have no heading, one that names a version which was only
 * recommended, or older releases below.
 */
export function notesOfCut(
  source: Source,
  version: string,
  { packageName, versions }: Pick<ProjectReleases, "packageName" | "versions">,
): string {
  const sections = readSections(source, MARKDOWN, packageName ? [packageName] : []);
  const own = sections.filter((section) =>
    section.versions.some((written) => versions.read(written) === version),
  );
  return (own.length > 0 ? own : sections.slice(0, 2)).map(visibleNotes).join("\n\n");
}
