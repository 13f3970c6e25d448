import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { auditAnnotations, type AuditScope, type Skipped } from "../claims/annotations/audit-annotations.js";
import { addedLines } from "../io/git/added-lines.js";
import { listWorkTree } from "../io/git/work-tree.js";
import { GitError } from "../io/git/run.js";
import { InputError } from "../io/input-error.js";
import type { Listing } from "../io/read/listing.js";
import { isInside, isListed, pathFrom, repositoryOf, rootPath, type Location } from "../io/read/location.js";
import type { Edit } from "../io/write/edit.js";
import type { ProjectReleases, Unproven } from "../releases/project-releases.js";
import { readReleases } from "../releases/read-releases.js";
import { describeSkipped, describeVerdicts } from "../reporters/audit-summary.js";
import { describe, describeNotice } from "../reporters/catalogue/index.js";
import { createReport, type Report } from "../reporters/report.js";
import { describeSources } from "../reporters/sources.js";
import type { AnnotationVerdict } from "../rule/annotations/model.js";
import { mendAnnotations } from "../rule/annotations/rewrite.js";
import { countProven, judgeAnnotations } from "../rule/annotations/judge-annotation.js";
import type { ProjectOptions } from "./steps/open-project.js";
import { eachPackage, joinReports, openSites, type Site } from "./steps/packages.js";
import { readHistory } from "./steps/read-history.js";
import { describeEdits, describeSize, writePlan, type WriteOptions } from "./steps/write-plan.js";

export interface AuditOptions extends Omit<ProjectOptions, "requireGit">, WriteOptions {
  /** Files and folders, from `cwd`. By default every tracked file. */
  readonly paths?: readonly string[] | undefined;
  /** Keep to the lines added since this ref. */
  readonly base?: string | undefined;
  /** Write each finding's expected value. */
  readonly fix?: boolean | undefined;
}

interface Audited {
  readonly site: Site;
  readonly releases: ProjectReleases;
  readonly unproven: Unproven | undefined;
  readonly newest: string | undefined;
  /** With `fix`, as they will be afterwards. */
  readonly verdicts: readonly AnnotationVerdict[];
  readonly edits: readonly Edit[];
  readonly skipped: Skipped;
}

const NO_TAG_YET = {
  reason: "no release is tagged yet",
  remedy: "If some are, fetch them: git fetch --tags",
};

/** Checks the annotations of tracked files against the tags. It needs no table and no config. */
export async function audit(options: AuditOptions = {}): Promise<Report> {
  if (options.dryRun && !options.fix) throw new InputError("--dry-run goes with --fix.");
  const sites = await openSites(options, { all: true });
  const [{ location }] = sites as [Site];
  try {
    const { listing, scope } = await openScope(location, options);
    const everyPackage = await eachPackage(sites, (site) => auditPackage(site, listing, scope, options));
    const audited = everyPackage.filter(({ verdicts }) => verdicts.length > 0);
    const skipped = describeSkipped(everyPackage.map((one) => one.skipped));
    if (audited.length === 0) return nothingFound(location, options, skipped);
    const { unproven } = audited.find((one) => one.unproven === undefined) ?? audited[0] ?? {};
    if (unproven !== undefined) throw cannotReadTags(unproven);
    return await conclude(location, audited, skipped, options);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw cannotReadTags({ reason: error.message, remedy: "Fetch them again: git fetch --tags" });
  }
}

function cannotReadTags({ reason, remedy }: Unproven): InputError {
  return new InputError(`audit needs the release tags, but ${reason}. ${remedy}`);
}

async function openScope(
  location: Location,
  { paths = [], base }: AuditOptions,
): Promise<{ listing: Listing; scope: AuditScope }> {
  const repository = await location.git;
  if (repository === undefined)
    throw cannotReadTags({ reason: "this folder is not in a git repository", remedy: "Run it in a clone." });
  if (repository instanceof GitError)
    throw cannotReadTags({
      reason: `git did not run (${repository.message})`,
      remedy: `Make "git status" work in this folder.`,
    });
  if (repository.shallow)
    throw cannotReadTags({
      reason: "this is a shallow clone",
      remedy: "Fetch the rest: git fetch --unshallow --tags (in GitHub Actions, fetch-depth: 0).",
    });
  const [listing, lines] = await Promise.all([
    listWorkTree(repository),
    base === undefined ? undefined : addedLines(repository, base),
  ]);
  const fromRoot = paths.map((path) => {
    const rooted = rootPath(location, path);
    if (!isInside(pathFrom(location.cwd, resolve(location.cwd, path))))
      throw new InputError("this path is outside the project. Name its folder with --cwd.", path);
    if (isListed(listing, rooted) && listing.get(rooted) !== false) return rooted;
    throw new InputError(
      existsSync(resolve(location.cwd, path))
        ? "git does not track this path."
        : "there is no such file or folder.",
      path,
    );
  });
  return { listing, scope: { paths: fromRoot, lines } };
}

async function auditPackage(
  site: Site,
  listing: Listing,
  scope: AuditScope,
  options: AuditOptions,
): Promise<Audited> {
  const { fix, onProgress } = options;
  const { location, config } = site;
  const releases = await readReleases(location, config);
  const { history, obstacle } = await readHistory({
    ...site,
    options,
    releases,
    repository: await repositoryOf(location),
    table: undefined,
  });
  const unproven = history === undefined || releases.tags.size === 0 ? (obstacle ?? NO_TAG_YET) : undefined;
  const query = {
    location,
    config,
    releases,
    history,
    cutting: undefined,
    onProgress,
    listing: async () => listing,
  };
  const { annotations, skipped } = await auditAnnotations(query, scope);
  const { edits, annotations: after } = fix
    ? mendAnnotations(annotations, releases.versions)
    : { edits: [], annotations };
  const { newest, main } = annotations.line?.facts ?? {};
  return {
    site,
    releases,
    unproven,
    newest: newest ?? main?.at(-1),
    verdicts: judgeAnnotations(after),
    edits,
    skipped,
  };
}

function nothingFound(location: Location, { base }: AuditOptions, skipped: string): Report {
  if (base === undefined) {
    const advice = `For a style of your own, add { "files", "pattern" } to "annotations" in release-floors.json.`;
    throw new InputError(
      ["No annotation such as @since or versionadded was found in the tracked files.", skipped, advice]
        .filter(Boolean)
        .join(" "),
    );
  }
  return createReport({
    summary: `No annotation was added since ${base}. ${skipped}`.trim(),
    judged: { newest: null, proven: true, floors: [] },
    annotations: { total: 0, proven: 0 },
    folder: pathFrom(location.root, location.cwd),
  });
}

async function conclude(
  location: Location,
  audited: readonly Audited[],
  skipped: string,
  { fix, dryRun }: AuditOptions,
): Promise<Report> {
  const edits = audited.flatMap((one) => one.edits);
  const written = await writePlan(location, edits, { dryRun });
  const fixed = dryRun
    ? `Would fix ${describeSize(written)}. Nothing was written.`
    : `Fixed ${describeSize(written)}.`;
  const summary = [
    fix && (edits.length > 0 ? fixed : "Nothing can be fixed."),
    describeVerdicts(audited.flatMap(({ verdicts }) => verdicts)),
    skipped,
  ];
  const report = joinReports(
    audited.map(({ site }) => site),
    audited.map(packageReport),
  );
  return { ...report, summary: summary.filter(Boolean).join("\n") };
}

function packageReport({ site: { location }, releases, unproven, newest, verdicts, edits }: Audited): Report {
  const problems = verdicts.flatMap(({ problem }) => problem ?? []);
  return createReport({
    findings: problems.filter(({ isNotice }) => !isNotice).map(describe),
    notices: [
      ...(unproven === undefined ? [] : [`Not proven against git: ${unproven.reason}.\n${unproven.remedy}`]),
      ...problems.filter(({ isNotice }) => isNotice).map(describeNotice),
    ],
    judged: {
      newest: newest ?? null,
      proven: verdicts.every(({ status }) => status !== "unjudged"),
      floors: [],
    },
    written: describeEdits(edits),
    annotations: countProven(verdicts),
    summary: describeVerdicts(verdicts),
    packageName: releases.packageName,
    sources: describeSources(releases),
    folder: pathFrom(location.root, location.cwd),
  });
}
