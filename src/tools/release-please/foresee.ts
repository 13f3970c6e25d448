import { isAtOrUnder, rootPath, type Folders } from "../../io/read/location.js";
import type { Forecast, ForecastQuery } from "../release-tool.js";
import { comingCommits } from "../shared/coming-commits.js";
import { conventionalNotes } from "../shared/commit-forecast.js";
import { listAt, stringAt, stringsAt, valueAt } from "../shared/config-data.js";
import { DEFAULT_PRESET, loadConvention } from "../shared/conventional.js";
import type { ReleasePleaseConfig } from "./config.js";
import { nextVersion } from "./next-version.js";
import { loadCommitReader, withReader } from "./read-commits.js";

/** The types that each release type lists beyond the preset's. */
const MORE_TYPES: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^(?:python|java|maven|r$)/, ["deps", "docs"]],
  [/-yoshi$/, ["docs"]],
  [/^php$/, ["chore"]],
];

const SECTIONS: Readonly<Record<string, string>> = {
  feat: "Features",
  feature: "Features",
  fix: "Bug Fixes",
  perf: "Performance Improvements",
  revert: "Reverts",
  deps: "Dependencies",
  docs: "Documentation",
  chore: "Miscellaneous Chores",
};

export async function foreseeReleasePlease(
  folder: Folders,
  { packages, released }: ReleasePleaseConfig,
  { dir, branch, shipped }: ForecastQuery,
): Promise<Forecast> {
  const options = packages.get(dir);
  const excluded = stringsAt(options, "exclude-paths");
  // A file belongs to the innermost package, and to the root's as well.
  const nested = [...packages.keys()].filter((other) => other !== dir && isAtOrUnder(other, dir));
  const coming = await comingCommits(branch, {
    since: shipped,
    merges: true,
    paths: [rootPath(folder, dir)],
    excluded: [...excluded, ...nested].map((path) => rootPath(folder, path)),
    keepsEmpty: excluded.length === 0,
  });
  const read = await loadCommitReader();
  const preset = { ...DEFAULT_PRESET, types: sectionsOf(options) };
  const convention = withReader(await loadConvention(folder.cwd, { preset }), read);

  const last = stringAt(released, dir) ?? shipped.at(-1)?.version;
  const version = nextVersion(
    options,
    last,
    read(coming.commits),
    await convention.recommend(coming.commits),
  );
  const hasNotes = version !== undefined && (await convention.render(coming.commits, version)).includes("\n");
  const unknown = [
    listAt(options, "plugins").length > 0 && "plugins",
    !/^(?:default|prerelease|always-bump-.*)$/.test(stringAt(options, "versioning") ?? "default") &&
      "versioning",
    stringAt(options, "changelog-type") === "github" && "changelog-type",
  ].filter((key) => key !== false);
  return {
    ...conventionalNotes(coming, convention),
    version: hasNotes ? version : undefined,
    notices: unknown.map(
      (key) => `preview does not apply release-please's "${key}", so the real release may differ.`,
    ),
  };
}

function sectionsOf(options: unknown): unknown[] {
  const configured = listAt(options, "changelog-sections");
  if (valueAt(configured, "length")) return configured;
  const more = MORE_TYPES.find(([names]) => names.test(stringAt(options, "release-type") ?? ""))?.[1];
  // A release type with sections of its own does not list the preset's "feature".
  return ["feat", "fix", "perf", "revert", ...(more ?? ["feature"])].map((type) => ({
    type,
    section: SECTIONS[type],
  }));
}
