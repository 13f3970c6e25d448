import {
  auditAnnotations,
  type AuditScope,
  type Skipped,
} from "../../claims/annotations/audit-annotations.js";
import type { Progress } from "../../io/progress.js";
import type { Listing } from "../../io/read/listing.js";
import { pathFrom } from "../../io/read/location.js";
import type { Edit } from "../../io/write/edit.js";
import type { ProjectReleases, Unproven } from "../../releases/project-releases.js";
import { describeVerdicts } from "../../reporters/audit-summary.js";
import { describe, describeNotice } from "../../reporters/catalogue/index.js";
import { createReport, type Report } from "../../reporters/report.js";
import { describeSources } from "../../reporters/sources.js";
import { countProven, judgeAnnotations } from "../../rule/annotations/judge-annotation.js";
import type { AnnotationProblem, AnnotationVerdict } from "../../rule/annotations/model.js";
import { mendAnnotations } from "../../rule/annotations/rewrite.js";
import { explainUnjudged } from "../../rule/annotations/unjudged.js";
import type { Site } from "./packages.js";
import { History } from "../../history/history.js";
import type { FoundTimeline } from "../../releases/timeline/read-timeline.js";
import { describeEdits } from "./write-plan.js";

export interface AuditTarget extends Site, FoundTimeline {
  readonly releases: ProjectReleases;
}

export interface AuditRequest {
  readonly listing: Listing;
  readonly scope: AuditScope;
  readonly fix: boolean | undefined;
  readonly listsUnjudged: boolean | undefined;
  readonly onProgress: Progress | undefined;
}

export interface Audited extends AuditTarget {
  /** Why nothing could be judged, if so. */
  readonly unproven: Unproven | undefined;
  /** With `fix`, as they will be afterwards. */
  readonly verdicts: readonly AnnotationVerdict[];
  /** A notice for each unjudged annotation, where that was asked for. */
  readonly unjudged: readonly AnnotationProblem[];
  readonly edits: readonly Edit[];
  readonly skipped: Skipped;
}

const NO_TAG_YET = {
  reason: "no release is tagged yet",
  remedy: "If some are, fetch them: git fetch --tags",
};

/** Judges one package's annotations against its own tags. Writes nothing. */
export async function auditPackage(
  target: AuditTarget,
  { listing, scope, fix, listsUnjudged, onProgress }: AuditRequest,
): Promise<Audited> {
  const { location, config, releases, obstacle } = target;
  const { repository, timeline } = target;
  const history =
    repository && releases.tags.size > 0 && timeline.readable.length > 0
      ? new History(repository, timeline, "", onProgress)
      : undefined;
  const query = {
    location,
    config,
    releases,
    history,
    cutting: undefined,
    onProgress,
    listing: () => Promise.resolve(listing),
  };
  const { annotations, skipped } = await auditAnnotations(query, scope);
  const after = fix ? mendAnnotations(annotations, releases.versions) : { edits: [], annotations };
  const unproven = history === undefined ? (obstacle ?? NO_TAG_YET) : undefined;
  const verdicts = judgeAnnotations(after.annotations);
  const unjudged = listsUnjudged ? explainUnjudged(verdicts, annotations.line) : [];
  return { ...target, unproven, verdicts, unjudged, edits: after.edits, skipped };
}

export function packageReport({
  location,
  releases,
  timeline,
  unproven,
  verdicts,
  unjudged,
  edits,
}: Audited): Report {
  const problems = [...verdicts.flatMap(({ problem }) => problem ?? []), ...unjudged];
  const proven = verdicts.every(({ status }) => status !== "unjudged");
  return createReport({
    findings: problems.filter(({ isNotice }) => !isNotice).map(describe),
    notices: [
      ...(unproven === undefined ? [] : [`Not proven against git: ${unproven.reason}.\n${unproven.remedy}`]),
      ...problems.filter(({ isNotice }) => isNotice).map(describeNotice),
    ],
    judged: { newest: timeline.newest ?? null, proven, floors: [] },
    written: describeEdits(edits),
    annotations: countProven(verdicts),
    summary: describeVerdicts(verdicts),
    packageName: releases.packageName,
    sources: describeSources(releases),
    folder: pathFrom(location.root, location.cwd),
  });
}
