import { pathFrom } from "../../io/read/location.js";
import { describe, describeNotice } from "../../reporters/catalogue/index.js";
import { createReport, type Report, type ReportParts } from "../../reporters/report.js";
import type { Verdict } from "../../rule/judge.js";
import type { LoadedProject } from "./load-project.js";
import { projectNotices } from "./project-notices.js";

export function toReport(
  loaded: LoadedProject,
  { newest, pins, problems, notices, tallies }: Verdict,
  parts: Pick<ReportParts, "summary" | "written" | "release">,
): Report {
  const floors = pins.map(({ floor: { name, since }, status }) => ({ name, since, status }));
  const annotations = tallies.find(({ noun }) => noun === "annotation");
  return createReport({
    ...parts,
    judged: { newest: newest ?? null, proven: loaded.unproven === undefined, floors },
    findings: problems.map(describe),
    notices: [...projectNotices(loaded), ...notices.map(describeNotice)],
    annotations: annotations && { total: annotations.total, proven: annotations.proven },
    packageName: loaded.releases.packageName,
    folder: pathFrom(loaded.location.root, loaded.location.cwd),
  });
}
