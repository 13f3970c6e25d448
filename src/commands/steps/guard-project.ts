import { count, type Report } from "../../reporters/report.js";
import { judge, type Verdict } from "../../rule/judge.js";
import { loadProject, type LoadedProject } from "./load-project.js";
import type { OpenProject } from "./open-project.js";
import { toReport } from "./to-report.js";

/** The guard, for one package. */
export async function guardProject(opened: OpenProject): Promise<Report> {
  const loaded = await loadProject(opened);
  const verdict = judge(loaded.project);
  const { length } = verdict.problems;
  return toReport(loaded, verdict, {
    summary: length > 0 ? `${count(length, "problem")}.` : allHolds(loaded, verdict),
  });
}

function allHolds({ project, config, table, unproven }: LoadedProject, { pins }: Verdict): string {
  const byStatus = ["released", "pending", "held"].flatMap((wanted) => {
    const { length } = pins.filter(({ status }) => status === wanted);
    return length > 0 ? `${length} ${wanted}` : [];
  });
  const checked = [
    table && `${count(pins.length, "floor")}${pins.length > 0 ? ` (${byStatus.join(", ")})` : ""}`,
    config.mirrors && count(project.mirrors.length, "mirror"),
    config.placeholders.length > 0 && count(project.placeholders.length, "pending placeholder"),
    config.manifests && count(project.manifests.length, "manifest"),
  ].filter((part) => typeof part === "string");
  const proof = unproven === undefined ? ` Proven against ${count(project.trees.length, "tag")}.` : "";
  return `All holds: ${checked.join(", ")}.${proof}`;
}
