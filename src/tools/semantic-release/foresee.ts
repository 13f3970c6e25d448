import picomatch from "picomatch";
import { rootPath } from "../../io/read/location.js";
import type { Forecast, ForecastQuery, Shipped, ToolFolder } from "../release-tool.js";
import { comingCommits } from "../shared/coming-commits.js";
import { conventionalNotes } from "../shared/commit-forecast.js";
import {
  hasComputedValue,
  knownFields,
  listAt,
  stringAt,
  stringsAt,
  valueAt,
} from "../shared/config-data.js";
import { loadConvention, type Convention } from "../shared/conventional.js";
import { incremented, type Increment } from "../shared/increment.js";
import { notRunNotice, type ToolConfig } from "../shared/tool-config.js";
import { ANALYZER, NOTES_PLUGIN, pluginsOf } from "./config.js";
import { missedAssets, preparationOf } from "./release-commit.js";
import { analyzeCommits } from "./release-rules.js";

const DEFAULT_PRERELEASES = ["beta", "alpha"].map((name) => ({ name, prerelease: true }));
const SKIP_MARK = /\[(?:skip\s+release|release\s+skip)\]/i;
/** The shared config that keeps a package to the commits in its folder. */
const MONOREPO = "semantic-release-monorepo";

export async function foreseeSemanticRelease(
  folder: ToolFolder,
  config: ToolConfig | undefined,
  query: ForecastQuery,
): Promise<Forecast> {
  const data = config?.data ?? {};
  const optionsOf = (plugin: string): unknown =>
    pluginsOf(data).find(({ name }) => name === plugin)?.options ?? data;
  const [analyzer, generator] = [ANALYZER, NOTES_PLUGIN].map(optionsOf);
  const shared = stringsAt(data, "extends");

  const id = prereleaseId(data, query.branch.target);
  const last = query.shipped.findLast(
    ({ version }) => !version.includes("-") || (id !== undefined && version.includes(`-${id}.`)),
  );
  const coming = await comingCommits(query.branch, {
    since: last ? [last] : [],
    merges: true,
    paths: shared.includes(MONOREPO) ? [rootPath(folder, ".")] : [],
  });
  const counted = coming.commits.filter(({ message }) => !SKIP_MARK.test(message));
  const parsed = await (await conventionOf(folder, analyzer)).parse(counted);
  const increment = analyzeCommits(parsed, listAt(analyzer, "releaseRules"));

  const hasCode =
    config?.data === undefined ||
    [analyzer, generator].some(hasComputedValue) ||
    stringAt(analyzer, "releaseRules") !== undefined;
  return {
    ...conventionalNotes(coming, await conventionOf(folder, generator)),
    version: increment && nextVersion(query, last, increment, id),
    missedByCommit: (edits) =>
      hasComputedValue(data) ? [] : missedAssets(folder.cwd, preparationOf(data), edits),
    notices: [
      ...(config && hasCode ? [notRunNotice(config)] : []),
      ...(shared.some((name) => name !== MONOREPO)
        ? [`preview does not follow "extends", so the real release may differ.`]
        : []),
    ],
  };
}

function conventionOf({ cwd }: ToolFolder, options: unknown): Promise<Convention> {
  const name = stringAt(options, "preset") ?? stringAt(options, "config") ?? "angular";
  return loadConvention(cwd, {
    preset: { ...knownFields(valueAt(options, "presetConfig")), name },
    parser: valueAt(options, "parserOpts"),
    writer: valueAt(options, "writerOpts"),
  });
}

/** Returns undefined for a branch that releases stable versions. */
function prereleaseId(config: unknown, target: string): string | undefined {
  const branches = valueAt(config, "branches") ? listAt(config, "branches") : DEFAULT_PRERELEASES;
  const branch = branches.find((entry) => {
    const name = stringAt(entry, "name");
    return name && picomatch.isMatch(target, name);
  });
  return valueAt(branch, "prerelease") === true
    ? target
    : stringAt(branch, "prerelease")?.replace("${name}", target);
}

function nextVersion(
  { shipped, releases: { versions } }: ForecastQuery,
  last: Shipped | undefined,
  increment: Increment,
  id: string | undefined,
): string | undefined {
  const suffix = id === undefined ? "" : `-${id}.1`;
  if (last === undefined) return `1.0.0${suffix}`;
  if (versions.isStable(last.version)) return `${incremented(last.version, increment)}${suffix}`;
  const highest = shipped.at(-1) ?? last;
  const continued = incremented(last.version, "prerelease") ?? last.version;
  return versions.ascending([continued, `${incremented(highest.version, increment)}${suffix}`]).at(-1);
}
