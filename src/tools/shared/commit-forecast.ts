import type { Forecast, ForecastQuery } from "../release-tool.js";
import type { ComingCommits } from "./coming-commits.js";
import type { Convention } from "./conventional.js";
import { commitOmission } from "./omission.js";

/** The notes of a tool that renders them from conventional commits. */
export function conventionalNotes(
  coming: ComingCommits,
  convention: Convention,
): Pick<Forecast, "notes" | "omission"> {
  return {
    notes: (version) => convention.render(coming.commits, version),
    omission: (keywords, origin) => commitOmission(coming, convention, keywords, origin),
  };
}

/** A version whose section someone has written ahead of its release. */
export function announcedVersion({ releases, shipped }: ForecastQuery): string | undefined {
  const { versions, notes, drafts, tags, versionFile } = releases;
  const highest = versions.ascending([...notes.keys(), ...drafts.keys()]).at(-1);
  const passed = [shipped.at(-1)?.version, versionFile?.isDevelopment ? undefined : versionFile?.version];
  const known = passed.filter((version) => version !== undefined);
  if (highest === undefined || tags.has(highest) || known.length === 0) return undefined;
  return known.every((version) => versions.compare(highest, version) > 0) ? highest : undefined;
}
