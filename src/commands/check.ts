import { decide, loadProject, type LoadedProject, type ProjectOptions } from "./steps/load-project.js";
import { count, type Report } from "../reporters/report.js";
import { judge, type Verdict } from "../rule/judge.js";
import { toReport } from "./steps/to-report.js";

/** The guard. Writes nothing. */
export async function check(options: ProjectOptions = {}): Promise<Report> {
  return checkLoaded(await loadProject(options));
}

export async function checkLoaded(loaded: LoadedProject): Promise<Report> {
  const verdict = await decide(loaded, judge);
  const { length } = verdict.findings;
  return toReport(loaded, verdict, length > 0 ? `${count(length, "problem")}.` : allHolds(loaded, verdict));
}

function allHolds({ facts, config, table, unproven }: LoadedProject, { pins }: Verdict): string {
  const byStatus = ["released", "pending", "held"].flatMap((wanted) => {
    const { length } = pins.filter(({ status }) => status === wanted);
    return length > 0 ? `${length} ${wanted}` : [];
  });
  const checked = [
    table && `${count(pins.length, "floor")}${pins.length > 0 ? ` (${byStatus.join(", ")})` : ""}`,
    config.mirrors && count(facts.mirrors.length, "mirror"),
    config.placeholders.length > 0 && count(facts.placeholders.length, "pending placeholder"),
    config.manifests && count(facts.manifests.length, "manifest"),
  ].filter((part) => typeof part === "string");
  const proof = unproven === undefined ? ` Proven against ${count(facts.tags.length, "tag")}.` : "";
  return `All holds: ${checked.join(", ")}.${proof}`;
}
