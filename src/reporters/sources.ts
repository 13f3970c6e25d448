import type { ProjectReleases } from "../releases/project-releases.js";

/** Says what the releases were read from, so that a wrong guess is seen at once. */
export function describeSources({
  versions,
  tags,
  tagForms,
  changelog,
  versionFile,
}: ProjectReleases): string {
  const parts = [
    `${versions.name} versions`,
    tags.size === 0 ? "no tags" : `tags ${tagForms.join(" and ")}`,
    changelog ?? "no changelog (keywords are checked only at the cut)",
    versionFile?.file ?? "no version file",
  ];
  return `Used: ${parts.join(", ")}.`;
}
