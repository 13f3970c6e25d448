import { pathFrom } from "../../../io/read/location.js";
import { describe, describeNotice } from "../../../reporters/catalogue/index.js";
import { repinCommand } from "../../../reporters/command.js";
import { createReport, type Report, type ReportParts } from "../../../reporters/report.js";
import { describeSources } from "../../../reporters/sources.js";
import type { Verdict } from "../../../rule/judge.js";
import type { LoadedProject } from "../load/load-project.js";
import { lockfileNotices } from "./lockfile-notice.js";
import { baselineNotice, projectNotices } from "./project-notices.js";

export function toReport(
  loaded: LoadedProject,
  { newest, pins, problems, notices, tallies, annotations: judged }: Verdict,
  parts: Pick<ReportParts, "summary" | "written" | "release">,
): Report {
  const floors = pins.map(
    ({ floor: { name, since, backports, deprecated, removed, removeBy }, status, proven }) => ({
      name,
      since,
      ...(backports.length > 0 && { backports }),
      ...(deprecated !== undefined && { deprecated }),
      ...(removed !== undefined && { removed }),
      ...(removeBy !== undefined && { removeBy }),
      status,
      proven: proven && !loaded.obstacle?.blocksCut,
    }),
  );
  const wasRead = loaded.obstacle === undefined && loaded.project.timeline.readable.length > 0;
  const proven =
    wasRead && !loaded.project.hiddenFiles?.length && tallies.every((tally) => tally.proven === tally.total);
  const annotations = tallies.find(({ noun }) => noun === "annotation");
  return createReport({
    ...parts,
    judged: { newest: newest ?? null, proven, floors },
    findings: problems.map(describe),
    fixAll: repinCommand(),
    notices: [
      ...projectNotices(
        loaded,
        pins.map(({ floor }) => floor),
        newest,
      ),
      ...lockfileNotices(loaded.location, loaded.project.manifests, parts.written?.changes),
      ...baselineNotice(loaded, judged.length),
      ...notices.map(describeNotice),
    ],
    annotations: annotations && { total: annotations.total, proven: annotations.proven },
    packageName: loaded.releases.packageName,
    sources: describeSources(loaded.releases),
    folder: pathFrom(loaded.location.root, loaded.location.cwd),
  });
}
