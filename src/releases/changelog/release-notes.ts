import type { ProjectReleases } from "../project-releases.js";
import { notesByVersion, visibleNotes } from "./parse-changelog.js";
import type { Section } from "./sections.js";

/** Sorts a changelog's sections into releases and those that are still to come. */
export function releaseNotes(
  sections: readonly Section[],
  { versions, tags, versionFile }: Pick<ProjectReleases, "versions" | "tags" | "versionFile">,
): Pick<ProjectReleases, "notes" | "drafts" | "unreleased"> {
  const { version: stated, isDevelopment } = versionFile ?? {};
  const inDevelopment =
    stated !== undefined && (isDevelopment || !versions.isStable(stated))
      ? versions.stableOf(stated)
      : undefined;
  const top = sections.find((section) => section.versions.length > 0);
  // In `1.45.0/0.67.0`, the second is the version of other modules that went out with it.
  const major = (written = ""): string => written.slice(0, written.indexOf("."));
  const isSiblings = (written: string, { versions: [first = "", second] }: Section): boolean =>
    second !== undefined &&
    major(written) !== major(first) &&
    tags.has(versions.read(first) ?? "") &&
    !tags.has(versions.read(written) ?? "");
  const coming = new Set<Section>();
  const notes = notesByVersion(sections, (written, section) => {
    const version = versions.read(written);
    if (version === undefined || isSiblings(written, section)) return undefined;
    const needsTag = version === inDevelopment || (section.status === "unsaid" && section === top);
    const isComing =
      section.status === "unreleased" || versions.isDevelopment(version) || (needsTag && !tags.has(version));
    if (isComing) coming.add(section);
    return isComing ? undefined : version;
  });
  const drafts = notesByVersion([...coming], (written) => {
    const version = versions.read(written);
    return version !== undefined && versions.isDevelopment(version) ? versions.stableOf(version) : version;
  });
  // The first section is the file's own introduction.
  const above = sections
    .slice(1, top && sections.indexOf(top))
    .filter(({ status }) => status === "unreleased");
  const unreleased = above.length > 0 ? (): string => above.map(visibleNotes).join("\n\n") : undefined;
  return { notes, drafts, unreleased };
}
