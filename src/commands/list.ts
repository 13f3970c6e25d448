import { posix } from "node:path";
import { readTable } from "../claims/floors/read-table.js";
import { InputError } from "../io/input-error.js";
import { isAtOrUnder, pathFrom, repositoryOf } from "../io/read/location.js";
import { describeSkipped } from "../reporters/audit-summary.js";
import { annotationClaim, floorClaims, type ListedClaim } from "../reporters/claims.js";
import { count, type Report } from "../reporters/report.js";
import type { Skipped } from "../rule/annotations/model.js";
import { judge } from "../rule/judge.js";
import { shareNumbers } from "../versions/coverage.js";
import { NEXT, type Versioning } from "../versions/versioning.js";
import { releasesFor } from "./steps/audit/audit-releases.js";
import { trackedPath } from "./steps/audit/audit-scope.js";
import { loadProject, sharedListing } from "./steps/load/load-project.js";
import type { ProjectOptions } from "./steps/load/open-project.js";
import { eachPackage, joinReports, openSites, type Site } from "./steps/load/packages.js";
import { toReport } from "./steps/report/to-report.js";

export interface ListOptions extends ProjectOptions {
  /** Files and folders, from `cwd`. By default every tracked file. */
  readonly paths?: readonly string[] | undefined;
  /** Only this release, a series such as `1.4`, or `next` for what is unreleased. */
  readonly release?: string | undefined;
}

interface ListedPackage extends Site {
  readonly report: Report;
  readonly claims: readonly ListedClaim[];
  readonly skipped: Skipped | undefined;
}

/** Every floor and annotation, under its release. A wrong one is listed as such, and fails nothing. */
export async function list(options: ListOptions = {}): Promise<Report> {
  const { release } = options;
  if (release !== undefined && release !== NEXT && !/^v?\d/i.test(release))
    throw new InputError(`--release needs a version or "next", not ${JSON.stringify(release)}.`);
  const sites = await openSites(options, { all: true });
  const [{ location }] = sites as [Site];
  const listing = await sharedListing(location);
  const paths = (options.paths ?? []).map((path) => trackedPath(location, listing, path));
  const packages = await eachPackage(sites, (site) => listPackage(site, paths, options));
  // A package with nothing to list, such as a workspace's root, has nothing to prove either.
  const shown = packages.filter(({ claims, dir }) => claims.length > 0 || dir === undefined);
  const claims = shown.flatMap((one) => one.claims);
  const floors = claims.filter(({ row }) => row !== undefined);
  const annotations = claims.filter(({ kind }) => kind === "annotation");
  const summary = [
    `${count(floors.length, "floor")} and ${count(annotations.length, "annotation")}${release === undefined ? "" : ` in ${release}`}.`,
    describeSkipped(packages.flatMap(({ skipped }) => skipped ?? [])),
  ];
  const report = joinReports(
    shown,
    shown.map((one) => one.report),
  );
  return { ...report, packages: undefined, claims, summary: summary.filter(Boolean).join("\n") };
}

async function listPackage(
  site: Site,
  paths: readonly string[],
  options: ListOptions,
): Promise<ListedPackage> {
  const { location, config, dir } = site;
  const releases = await releasesFor(site);
  const table = await readTable(location, config, releases.versions);
  const isTableAsked =
    paths.length === 0 ||
    paths.some((path) => isAtOrUnder(pathFrom(location.root, table?.source.path ?? ""), path));
  const { annotations = { files: undefined, styles: [] } } = config;
  const loaded = await loadProject({
    ...site,
    config: {
      ...config,
      annotations,
      baseline: undefined,
      deadlines: undefined,
      requireAnnotations: undefined,
      mirrors: undefined,
      manifests: undefined,
    },
    options,
    scope: { paths, names: "all" },
    releases,
    table: isTableAsked ? table : undefined,
    repository: await repositoryOf(location),
  });
  const { timeline, versions } = loaded.project;
  const verdict = judge(loaded.project);
  const claims = [
    ...verdict.pins.flatMap(floorClaims),
    ...verdict.annotations.flatMap((one) =>
      one.annotation.misspelt === undefined ? annotationClaim(one, timeline) : [],
    ),
  ]
    .filter((claim) => isIn(claim, options.release, versions))
    .map((claim) =>
      dir === undefined
        ? claim
        : { ...claim, file: posix.join(dir, claim.file), package: releases.packageName ?? dir },
    );
  const report = toReport(loaded, { ...verdict, problems: [], notices: [] }, { summary: "" });
  return {
    ...site,
    report,
    skipped: loaded.project.annotations?.skipped,
    claims: newestFirst(claims, versions),
  };
}

function isIn({ version, status }: ListedClaim, wanted: string | undefined, versions: Versioning): boolean {
  if (wanted === undefined || wanted === NEXT) return wanted === undefined || status === "pending";
  const [own, asked] = [version, wanted].map((text) => versions.read(text));
  if (own === undefined) return version === wanted.replace(/^v/i, "");
  const isSeries = /^v?\d+(?:\.\d+)?$/i.test(wanted);
  const series = asked ?? versions.read(`${wanted}.0.0`.split(".", 3).join("."));
  return isSeries && series !== undefined
    ? shareNumbers(own, series, wanted.split(".").length, versions)
    : own === asked;
}

/** A value that is no version comes last. */
function newestFirst(claims: readonly ListedClaim[], versions: Versioning): ListedClaim[] {
  const written = [...new Set(claims.map(({ version }) => version))];
  const order = [
    NEXT,
    ...versions.ascending(written.filter((text) => versions.read(text) === text)).reverse(),
  ];
  const ranks = new Map(
    [...order, ...written.filter((text) => !order.includes(text)).sort()].map((version, rank) => [
      version,
      rank,
    ]),
  );
  return claims.toSorted((left, right) => ranks.get(left.version)! - ranks.get(right.version)!);
}
