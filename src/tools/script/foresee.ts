import { rootPath } from "../../io/read/location.js";
import type { Forecast, ForecastQuery } from "../release-tool.js";
import { comingCommits } from "../shared/coming-commits.js";
import { announcedVersion, conventionalNotes } from "../shared/commit-forecast.js";
import { DEFAULT_PRESET, loadConvention } from "../shared/conventional.js";
import { incremented, type Increment } from "../shared/increment.js";

/** A person picks the version and the notes. Until the changelog shows their choice, both come from the commits. */
export async function foreseeManualRelease(query: ForecastQuery): Promise<Forecast> {
  const { location, releases, shipped, branch } = query;
  // A tag on a release branch that is never merged back still marks the commits below it as released.
  const since = [...releases.tags.values(), ...shipped];
  const coming = await comingCommits(branch, { since, merges: false, paths: [rootPath(location, ".")] });
  const convention = await loadConvention(location.cwd, { preset: DEFAULT_PRESET });
  const { changelog, unreleased } = releases;
  const foreseen: Pick<Forecast, "notes" | "omission"> =
    changelog !== undefined && unreleased !== undefined
      ? {
          notes: () => Promise.resolve(unreleased()),
          omission: () => Promise.resolve({ kind: "not-in-unreleased", changelog }),
        }
      : conventionalNotes(coming, convention);
  const increment = coming.commits.length > 0 ? await convention.recommend(coming.commits) : undefined;
  return {
    ...foreseen,
    version: announcedVersion(query) ?? (increment && nextVersion(query, increment)),
    notes: async (version) =>
      releases.notes.has(version) || releases.drafts.has(version) ? undefined : foreseen.notes(version),
  };
}

function nextVersion({ releases, shipped }: ForecastQuery, increment: Increment): string | undefined {
  const { versions, versionFile } = releases;
  if (versionFile?.isDevelopment) return versionFile.version;
  const known = [shipped.at(-1)?.version, versionFile?.version].filter((version) => version !== undefined);
  const last = versions.ascending(known).at(-1);
  const next = last && versions.read(incremented(last, increment) ?? "");
  // Where there is no next minor, the numbers are dates or builds, and no commit tells the next one.
  return versions.nextMinor(last) && (next || versions.nextMinor(last));
}
