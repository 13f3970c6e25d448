import { InputError } from "../../io/input-error.js";
import { rootPath } from "../../io/read/location.js";
import type { Forecast, ForecastQuery, ToolFolder } from "../release-tool.js";
import { comingCommits, subjectOf, type Selection } from "../shared/coming-commits.js";
import { announcedVersion, conventionalNotes } from "../shared/commit-forecast.js";
import { hasComputedValue, knownFields, stringAt, stringsAt, valueAt } from "../shared/config-data.js";
import { DEFAULT_PRESET, loadConvention, type ConventionOptions } from "../shared/conventional.js";
import { incremented } from "../shared/increment.js";
import { commitOmission } from "../shared/omission.js";
import { notRunNotice } from "../shared/tool-config.js";
import { NOTES_PLUGIN, type ReleaseItConfig } from "./config.js";
import { hasOwnSection } from "./notes-source.js";

type Notes = Pick<Forecast, "notes" | "omission">;

/** The release that `release-it --ci` would make. */
export async function foreseeReleaseIt(
  folder: ToolFolder,
  config: ReleaseItConfig,
  query: ForecastQuery,
): Promise<Forecast> {
  const { layers, data } = config;
  const [first] = layers;
  // A config that is computed as a whole most likely sets up the usual plugin.
  const options =
    first !== undefined && first.data === undefined
      ? { preset: DEFAULT_PRESET }
      : valueAt(data, "plugins", NOTES_PLUGIN);
  const { notes, omission, recommended } = options
    ? await fromNotesPlugin(folder, options, query, first?.source.file)
    : { ...(await fromSubjects(query)), recommended: undefined };

  const isChosen = !options || Boolean(valueAt(options, "ignoreRecommendedBump"));
  const increment = stringAt(data, "increment");
  const announced = isChosen && increment === undefined ? announcedVersion(query) : undefined;
  const hasCode = (layer: { data: unknown }): boolean =>
    layer.data === undefined || hasComputedValue(valueAt(layer.data, "plugins") ?? null);
  const runsCommand = !options && stringAt(data, "git", "changelog") !== undefined;
  return {
    version: announced ?? nextVersion(folder, data, query, increment ?? (isChosen ? "patch" : recommended)),
    notes: async (version) =>
      hasOwnSection(valueAt(data, "plugins"), query.releases, version) ? undefined : notes(version),
    omission,
    notices: [
      ...layers.filter(hasCode).map(notRunNotice),
      ...(runsCommand ? [`preview does not run "git.changelog", so the real notes may differ.`] : []),
      ...(valueAt(data, "extends")
        ? [`preview does not follow "extends", so the real release may differ.`]
        : []),
    ],
  };
}

function nextVersion(
  { packageJson }: ToolFolder,
  data: unknown,
  { dir, branch, shipped, releases: { versions, versionFile } }: ForecastQuery,
  increment: string | undefined,
): string | undefined {
  if (increment === undefined || versions.read(increment)) return increment;
  const ignoresPackage = valueAt(data, "npm") === false || valueAt(data, "npm", "ignoreVersion");
  const stated = ignoresPackage ? undefined : dir === "." ? packageJson?.version : versionFile?.version;
  // The base branch may have released since this one left it.
  const tagged = stated === undefined || dir !== "." || branch.base ? shipped.at(-1)?.version : undefined;
  const latest = versions.ascending([stated ?? [], tagged ?? []].flat()).at(-1) ?? "0.0.0";
  if (!valueAt(data, "preRelease")) return incremented(latest, increment);
  const step = latest.includes("-") ? "prerelease" : increment.replace(/^(?:pre)?/, "pre");
  return incremented(latest, step, stringAt(data, "preRelease") ?? stringAt(data, "preReleaseId"));
}

async function fromSubjects({ branch, shipped }: ForecastQuery): Promise<Notes> {
  const coming = await comingCommits(branch, { since: shipped, merges: true });
  return {
    notes: () => Promise.resolve(coming.commits.map((commit) => `* ${subjectOf(commit)}`).join("\n")),
    omission: (keywords, origin) => commitOmission(coming, undefined, keywords, origin),
  };
}

async function fromNotesPlugin(
  folder: ToolFolder,
  options: unknown,
  { branch, shipped }: ForecastQuery,
  file: string | undefined,
): Promise<Notes & { recommended: string | undefined }> {
  const selection = (key: string): Selection => ({
    since: shipped,
    merges: valueAt(options, key, "merges") === null,
    paths: stringsAt(options, key, "path").map((path) => rootPath(folder, path)),
  });
  const convention = await loadConvention(folder.cwd, {
    preset: presetOf(options, file),
    plugin: NOTES_PLUGIN,
    parser: valueAt(options, "parserOpts"),
    writer: valueAt(options, "writerOpts"),
  });
  // The plugin takes one selection of commits for the notes, and another for the version.
  const [listed, counted] = await Promise.all([
    comingCommits(branch, selection("gitRawCommitsOpts")),
    comingCommits(branch, selection("commitsOpts")),
  ]);
  const recommended =
    valueAt(options, "whatBump") === false ? undefined : await convention.recommend(counted.commits);
  return { ...conventionalNotes(listed, convention), recommended };
}

function presetOf(options: unknown, file: string | undefined): ConventionOptions["preset"] {
  if (!("preset" in Object(options))) return undefined;
  const name = stringAt(options, "preset") ?? stringAt(options, "preset", "name");
  if (name === undefined)
    throw new InputError("the preset's name is not a plain string, and this config is never run.", file);
  return { ...knownFields(valueAt(options, "preset")), name };
}
