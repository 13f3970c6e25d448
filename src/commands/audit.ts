import { GitError } from "../io/git/run.js";
import { listWorkTree } from "../io/git/work-tree.js";
import { InputError } from "../io/input-error.js";
import { pathFrom, repositoryOf, type Location } from "../io/read/location.js";
import type { Unproven } from "../releases/project-releases.js";
import { describeSkipped, describeVerdicts } from "../reporters/audit-summary.js";
import { commandLine } from "../reporters/command.js";
import type { Finding } from "../reporters/finding.js";
import { createReport, listOf, type Report } from "../reporters/report.js";
import { auditPackage, packageReport, type Audited, type AuditTarget } from "./steps/audit-package.js";
import { releasesFor } from "./steps/audit-releases.js";
import { auditScope, type ScopeOptions } from "./steps/audit-scope.js";
import type { ProjectOptions } from "./steps/open-project.js";
import { eachPackage, joinReports, openSites } from "./steps/packages.js";
import { readTimeline } from "../releases/timeline/read-timeline.js";
import { describeSize, writePlan, type WriteOptions } from "./steps/write-plan.js";

export interface AuditOptions extends Omit<ProjectOptions, "requireGit">, ScopeOptions, WriteOptions {
  /** Write each finding's expected value. */
  readonly fix?: boolean | undefined;
  /** Give a notice for each unjudged annotation. */
  readonly unjudged?: boolean | undefined;
}

/** Checks the annotations of tracked files against the tags. It needs no table and no config. */
export async function audit(options: AuditOptions = {}): Promise<Report> {
  if (options.dryRun && !options.fix) throw new InputError("--dry-run goes with --fix.");
  try {
    return await auditWorkspace(options);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw cannotReadTags({ reason: error.message, remedy: "Fetch them again: git fetch --tags" });
  }
}

async function auditWorkspace(options: AuditOptions): Promise<Report> {
  const { fix, unjudged: listsUnjudged, onProgress } = options;
  const sites = await openSites(options, { all: true });
  const targets = await eachPackage(sites, async (site): Promise<AuditTarget> => {
    const releases = await releasesFor(site);
    const denials = { skipped: site.config.skipped ?? [], cutting: undefined };
    return { ...site, releases, ...(await readTimeline(site.location, releases, denials)) };
  });
  const [{ location, obstacle }] = targets as [AuditTarget];
  const repository = await repositoryOf(location);
  if (repository === undefined || repository.shallow) throw cannotReadTags(obstacle as Unproven);

  const listing = await listWorkTree(repository);
  const scope = await auditScope(location, repository, listing, options);
  const everyPackage = await eachPackage(targets, (target) =>
    auditPackage(target, { listing, scope, fix, listsUnjudged, onProgress }),
  );
  const audited = everyPackage.filter(({ verdicts }) => verdicts.length > 0);
  const skipped = describeSkipped(everyPackage.map((one) => one.skipped));
  if (audited.length === 0) return nothingFound(location, options, skipped);
  // A package with no tags yet must not stop the others.
  const { unproven, dir } = audited.find((one) => one.unproven === undefined) ?? audited[0] ?? {};
  if (unproven !== undefined) throw cannotReadTags(unproven, dir);
  return conclude(location, audited, skipped, options);
}

/** `dir` is the package's folder in a workspace. */
function cannotReadTags({ reason, remedy }: Unproven, dir = "."): InputError {
  const owner = dir === "." ? "" : ` of ${dir}`;
  return new InputError(`audit needs the release tags${owner}, but ${reason}. ${remedy}`);
}

function nothingFound({ root, cwd }: Location, { base, paths = [] }: ScopeOptions, skipped: string): Report {
  if (base === undefined) {
    const lines = [
      `no annotation such as @since or versionadded was found in ${listOf(paths) || "the tracked files"}.`,
      skipped,
      `For a style of your own, add { "files", "pattern" } to "annotations" in release-floors.json.`,
    ];
    throw new InputError(lines.filter(Boolean).join("\n"));
  }
  return createReport({
    summary: `No annotation was added since ${base}.\n${skipped}`.trim(),
    judged: { newest: null, proven: true, floors: [] },
    annotations: { total: 0, proven: 0 },
    folder: pathFrom(root, cwd),
  });
}

async function conclude(
  location: Location,
  audited: readonly Audited[],
  skipped: string,
  { fix, dryRun, base }: AuditOptions,
): Promise<Report> {
  const edits = audited.flatMap((one) => one.edits);
  const size = describeSize(await writePlan(location, edits, { dryRun }));
  const fixed = dryRun ? `Would fix ${size}, which would leave:` : `Fixed ${size}.`;
  const lines = [
    fix && (edits.length > 0 ? fixed : "Nothing was fixed."),
    describeVerdicts(audited.flatMap(({ verdicts }) => verdicts)),
    skipped,
    dryRun && "Nothing was written.",
  ];
  const report = joinReports(audited, audited.map(packageReport));
  const findings = report.findings.map((finding) => keepToBase(finding, base));
  return { ...report, findings, summary: lines.filter(Boolean).join("\n") };
}

/** A fix must not rewrite lines that were not reported. */
function keepToBase(finding: Finding, base: string | undefined): Finding {
  if (base === undefined || finding.command === undefined) return finding;
  const command = { ...finding.command, options: [`--base=${base}`, ...(finding.command.options ?? [])] };
  return { ...finding, command, fix: commandLine(command) };
}
