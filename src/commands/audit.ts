import { posix } from "node:path";
import type { AuditScope } from "../claims/claim-query.js";
import { InputError } from "../io/input-error.js";
import { pathFrom, repositoryOf, type Location } from "../io/read/location.js";
import type { Unproven } from "../releases/project-releases.js";
import { whyNoHistory } from "../releases/timeline/read-timeline.js";
import {
  describeMissing,
  describePromises,
  describeSkipped,
  describeVerdicts,
} from "../reporters/audit-summary.js";
import { describeNotice } from "../reporters/catalogue/index.js";
import { remedyOf, type Remedy } from "../reporters/command.js";
import { createReport, listOf, withRemedies, type Report } from "../reporters/report.js";
import { countProven } from "../rule/annotations/judge-annotation.js";
import { unjudgedNotices } from "../rule/annotations/annotation-rule.js";
import { deadlineVerdicts, unjudgedPromises } from "../rule/deadlines/deadline-rule.js";
import { judge, type Plan } from "../rule/judge.js";
import { planRepin } from "../rule/plan-repin.js";
import { releasesFor } from "./steps/audit/audit-releases.js";
import { auditScope, type ScopeOptions } from "./steps/audit/audit-scope.js";
import { requireParsedFiles } from "./steps/audit/require-parsed-files.js";
import {
  loadProject,
  requireEveryLine,
  sharedListing,
  type LoadedProject,
} from "./steps/load/load-project.js";
import type { ProjectOptions } from "./steps/load/open-project.js";
import { eachPackage, joinReports, openSites, type Site } from "./steps/load/packages.js";
import { toReport } from "./steps/report/to-report.js";
import { describeEdits, describeSize, writePlan, type WriteOptions } from "./steps/write/write-plan.js";

export interface AuditOptions extends Omit<ProjectOptions, "requireGit">, ScopeOptions, WriteOptions {
  /** Write each finding's expected value. */
  readonly fix?: boolean | undefined;
  /** Also report the promised removals that are overdue, as the config key does. */
  readonly deadlines?: boolean | undefined;
  /** Also report new public declarations that have no annotation. */
  readonly missing?: boolean | undefined;
}

type Audited = LoadedProject & Pick<Plan, "verdict" | "edits">;

const NO_TAG_YET = {
  reason: "no release is tagged yet",
  remedy: "If some are, fetch them: git fetch --tags",
};

/** The guard, narrowed to annotations. It needs no table and no config. */
export async function audit(options: AuditOptions = {}): Promise<Report> {
  const { fix, dryRun, staged, base } = options;
  if (dryRun && !fix) throw new InputError("--dry-run goes with --fix.");
  if (staged && (fix || base !== undefined))
    throw new InputError(
      `--staged reads the index, so it does not go with ${fix ? "--fix" : "--base"}. Use --base HEAD in its place.`,
    );
  const sites = await openSites(options, { all: true });
  const [{ location }] = sites as [Site];
  const repository = await repositoryOf(location);
  if (repository === undefined || repository.shallow) throw cannotReadTags(whyNoHistory(await location.git));

  const scoping = auditScope(location, repository, () => sharedListing(location), options);
  const [scope, everyPackage] = await Promise.all([
    scoping,
    eachPackage(sites, (site) => auditPackage(site, scoping, options)),
  ]);
  const audited = everyPackage.filter(
    (one) => hasClaims(one) || one.verdict.notices.some(({ kind }) => kind === "promises-counted"),
  );
  const skipped = describeSkipped(everyPackage.flatMap(({ project }) => project.annotations?.skipped ?? []));
  if (options.missing && scope.lines === undefined)
    requireParsedFiles(everyPackage.map(({ project }) => project));
  if (!audited.some(hasClaims)) return nothingFound(location, everyPackage, options, skipped);
  // A package with no tags yet must not stop the others, nor a hook the commits before the first release.
  const first = audited.find(hasClaims);
  if (first !== undefined && !staged && !audited.some(hasTags))
    throw cannotReadTags(first.obstacle ?? NO_TAG_YET, first.dir);
  return conclude(location, audited, [describeClaims(everyPackage), skipped], options);
}

async function auditPackage(site: Site, scope: Promise<AuditScope>, options: AuditOptions): Promise<Audited> {
  const { annotations = { files: undefined, styles: [] } } = site.config;
  const deadlines = options.deadlines || (site.config.deadlines ?? "count");
  const { requireAnnotations = options.missing ? { files: undefined } : undefined } = site.config;
  const loaded = await loadProject({
    ...site,
    config: {
      ...site.config,
      annotations,
      deadlines,
      requireAnnotations,
      mirrors: undefined,
      manifests: undefined,
    },
    options,
    scope,
    table: undefined,
    releases: await releasesFor(site),
    repository: await repositoryOf(site.location),
  });
  if (!options.fix) return { ...loaded, verdict: judge(loaded.project), edits: [] };
  const { verdict, edits } = planRepin(loaded.project, { names: [], to: undefined, backports: false });
  if (edits.length > 0) requireEveryLine(loaded);
  return { ...loaded, verdict, edits };
}

function hasClaims({ project }: Audited): boolean {
  const { annotations, missing } = project;
  return Boolean(
    annotations?.all.length ||
    deadlineVerdicts(project)?.length ||
    missing?.checked ||
    missing?.passedOver.length,
  );
}

/** How many source files were read for the promises that were asked for. */
function sourceFiles(packages: readonly Audited[]): number {
  return packages.reduce(
    (sum, { project: { deadlines } }) => sum + (deadlines?.isCountOnly === false ? deadlines.files : 0),
    0,
  );
}

function describeClaims(packages: readonly Audited[]): string {
  const annotations = packages.flatMap(({ verdict }) => verdict.annotations);
  const files = sourceFiles(packages);
  const promises = describePromises(
    packages.flatMap(({ project }) => deadlineVerdicts(project) ?? []),
    files,
  );
  const others = [describeMissing(packages), files > 0 && promises].filter(Boolean);
  return [
    ...(annotations.length > 0 || others.length === 0 ? [describeVerdicts(annotations)] : []),
    ...others,
  ].join("\n");
}

function hasTags({ releases, project }: Audited): boolean {
  return releases.tags.size > 0 && project.timeline.readable.length > 0;
}

/** `dir` is the package's folder in a workspace. */
function cannotReadTags({ reason, remedy }: Unproven, dir = "."): InputError {
  const owner = dir === "." ? "" : ` of ${dir}`;
  return new InputError(`audit needs the release tags${owner}, but ${reason}. ${remedy}`);
}

function nothingFound(
  { root, cwd }: Location,
  packages: readonly Audited[],
  { base, staged, deadlines, paths = [] }: AuditOptions,
  skipped: string,
): Report {
  const notices = packages.flatMap(({ dir = ".", verdict }) =>
    verdict.notices.flatMap((notice) =>
      notice.kind === "promises-counted"
        ? describeNotice({ ...notice, file: posix.join(dir, notice.file) })
        : [],
    ),
  );
  // Source that promises no removal is what a project has once it has kept its promises.
  const promises = sourceFiles(packages) > 0 ? describeClaims(packages) : "";
  const isWhole = base === undefined && !staged;
  if (isWhole && promises === "") {
    const lines = [
      `no annotation such as @since or versionadded${deadlines ? ", and no source file," : ""} was found in ${listOf(paths) || "the tracked files"}.`,
      skipped,
      ...notices.map(({ text }) => text),
      `For a style of your own, add { "files", "pattern" } to "annotations" in release-floors.json.`,
    ];
    throw new InputError(lines.filter(Boolean).join("\n"));
  }
  const none = !isWhole && `No annotation ${staged ? "is staged" : `was added since ${base}`}.`;
  return createReport({
    summary: [none, promises, skipped].filter(Boolean).join("\n"),
    notices,
    judged: { newest: null, proven: true, floors: [] },
    annotations: { total: 0, proven: 0 },
    folder: pathFrom(root, cwd),
  });
}

async function conclude(
  location: Location,
  audited: readonly Audited[],
  totals: readonly string[],
  { fix, dryRun, base, staged, unjudged, missing, paths }: AuditOptions,
): Promise<Report> {
  const edits = audited.flatMap((one) => one.edits);
  const size = describeSize(await writePlan(location, edits, { dryRun }));
  const fixed = dryRun ? `Would fix ${size}, which would leave:` : `Fixed ${size}.`;
  const lines = [
    fix && (edits.length > 0 ? fixed : "Nothing was fixed."),
    ...totals,
    dryRun && "Nothing was written.",
  ];
  const reports = audited.map((one) => {
    const { annotations, notices } = one.verdict;
    const verdict = {
      ...one.verdict,
      notices: [
        ...notices,
        ...(unjudged
          ? [...unjudgedNotices(annotations), ...unjudgedPromises(deadlineVerdicts(one.project) ?? [])]
          : []),
      ],
    };
    const report = toReport(one, verdict, {
      summary: describeClaims([one]),
      written: describeEdits(one.edits),
    });
    return { ...report, annotations: countProven(annotations) };
  });
  const report = {
    ...joinReports(audited, reports),
    summary: lines.filter(Boolean).join("\n"),
    fixAll: remedyOf({
      program: "release-floors",
      subcommand: "audit",
      operands: paths ?? [],
      options: [...(missing ? ["--missing"] : []), "--fix"],
    }),
  };
  return withRemedies(report, (remedy) => keepToBase(remedy, staged ? "HEAD" : base));
}

/** A fix must not rewrite lines that were not reported. */
function keepToBase(remedy: Remedy, base: string | undefined): Remedy {
  const { command } = remedy;
  if (base === undefined || command.subcommand !== "audit") return remedy;
  return remedyOf({ ...command, options: [`--base=${base}`, ...(command.options ?? [])] });
}
