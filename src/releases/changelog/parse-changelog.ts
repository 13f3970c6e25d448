import type { Source } from "../../io/syntax/source.js";
import type { ProjectReleases } from "../project-releases.js";
import { readSections } from "./sections.js";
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

/** Each release's notes, made visible only when asked for: the guard needs few of them. */
export function notesByRelease(
  sources: readonly Source[],
  name: string | undefined,
): Map<string, () => string> {
  const sectionsOf = new Map<string, string[]>();
  for (const { versions, markdown } of sources.flatMap((source) => readSections(source, name))) {
    for (const version of versions) {
      const sections = sectionsOf.get(version) ?? [];
      sections.push(markdown);
      sectionsOf.set(version, sections);
    }
  }
  return new Map(
    [...sectionsOf].map(([version, sections]) => [version, () => sections.map(visibleText).join("\n\n")]),
  );
}

/** The releases that a changelog lists, in the order of the file. */
export function parseChangelog(text: string, { name }: ChangelogOptions = {}): ChangelogRelease[] {
  const releases = notesByRelease([{ file: "changelog", path: "", text }], name);
  return [...releases].map(([version, notes]) => ({ version, notes: notes() }));
}

/**
 * The visible text of notes handed to a cut. They may have no heading, one that names a version which was only
 * recommended, or older releases below.
 */
export function notesOfCut(
  source: Source,
  version: string,
  { packageName }: Pick<ProjectReleases, "packageName" | "versions">,
): string {
  const sections = readSections(source, packageName);
  const own = sections.filter(({ versions }) => versions.includes(version));
  return (own.length > 0 ? own : sections.slice(0, 2))
    .map(({ markdown }) => visibleText(markdown))
    .join("\n\n");
}
