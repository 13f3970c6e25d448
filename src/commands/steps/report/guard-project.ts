import { count, listOf, type Report } from "../../../reporters/report.js";
import { stageOf } from "../../../rule/floors/judge-floor.js";
import { ENDS } from "../../../rule/floors/model.js";
import { judge, type Verdict } from "../../../rule/judge.js";
import { loadProject, type LoadedProject } from "../load/load-project.js";
import type { OpenProject } from "../load/open-project.js";
import { refuseRestamping } from "../cut/restamping.js";
import { toReport } from "./to-report.js";

/** The guard, for one package. */
export async function guardProject(opened: OpenProject): Promise<Report> {
  const loaded = await loadProject(opened);
  await refuseRestamping(loaded);
  const verdict = judge(loaded.project);
  const { length } = verdict.problems;
  const summary =
    length > 0
      ? `${count(length, "problem")}.`
      : `All holds: ${checked(loaded, verdict)}.${proof(loaded, verdict)}`;
  return toReport(loaded, verdict, { summary });
}

function checked({ project, config, table }: LoadedProject, { pins, tallies }: Verdict): string {
  const stages = pins.map(stageOf);
  const byStatus = ["released", ...ENDS, "pending", "held"].flatMap((wanted) => {
    const { length } = stages.filter((stage) => stage === wanted);
    return length > 0 ? `${length} ${wanted}` : [];
  });
  const annotations = tallies.find(({ noun }) => noun === "annotation");
  const manifests = [project, ...(project.engines ?? [])].flatMap((each) => each.manifests);
  const parts = [
    table && `${count(pins.length, "floor")}${pins.length > 0 ? ` (${byStatus.join(", ")})` : ""}`,
    (config.mirrors !== undefined || project.mirrors.length > 0) && count(project.mirrors.length, "mirror"),
    config.placeholders.length > 0 &&
      count(tallies.find(({ noun }) => noun === "placeholder")?.total ?? 0, "pending placeholder"),
    annotations && count(annotations.total, "annotation"),
    project.deadlines && count(project.deadlines.all.length, "promised removal"),
    project.missing && `none missing in ${count(project.missing.checked, "source file")}`,
    (config.manifests !== undefined || manifests.length > 0) && count(manifests.length, "manifest"),
  ];
  return parts.filter((part) => typeof part === "string").join(", ");
}

function proof({ project, releases, obstacle }: LoadedProject, { pins, tallies }: Verdict): string {
  if (project.timeline.readable.length === 0) return "";
  const { untagged } = project.timeline.facts;
  const sources = [
    ...(releases.tags.size > 0 ? [count(releases.tags.size, "tag")] : []),
    ...(untagged === undefined ? [] : [`the untagged ${untagged}`]),
  ].join(" and ");
  if (tallies.every(({ total, proven }) => proven === total))
    return obstacle || project.hiddenFiles?.length ? "" : ` Proven against ${sources}.`;
  const shares = tallies.flatMap(({ noun, total, proven }) =>
    total > 0 ? `${proven} of ${count(total, noun)}` : [],
  );
  // A floor with a notice has its reason there.
  const names = pins.flatMap(({ floor, proven, problem }) =>
    proven || floor.held || problem ? [] : floor.name,
  );
  const which =
    names.length > 0
      ? `\nNot proven: ${listOf(names)}. A pin older than the table needs evidence, and any pin needs the tags and tables of the releases around it.`
      : "";
  return ` Against ${sources}, git decides ${listOf(shares)}.${which}`;
}
