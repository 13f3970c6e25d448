import type { ProjectReleases } from "../../releases/project-releases.js";
import { fieldsOf, valueAt } from "../shared/config-data.js";

/** Unless a plugin writes the changelog, a section written by hand is the notes, and commit subjects are not. */
export function hasOwnSection(plugins: unknown, { notes }: ProjectReleases, version: string): boolean {
  return (
    notes.has(version) && !Object.values(fieldsOf(plugins)).some((options) => valueAt(options, "infile"))
  );
}
