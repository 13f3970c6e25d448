import type { LoadedProject } from "./load-project.js";
import { pathFrom } from "../../io/read/location.js";
import { EMPTY_REPORT, type Report } from "../../reporters/report.js";
import type { Verdict } from "../../rule/judge.js";
import { projectNotices } from "./notices.js";

export function toReport(
  loaded: LoadedProject,
  { newest, pins, findings }: Verdict,
  summary: string,
): Report {
  return {
    ...EMPTY_REPORT,
    ok: findings.length === 0,
    newest: newest ?? null,
    proven: loaded.unproven === undefined,
    floors: pins.map(({ floor: { name, since }, status }) => ({ name, since, status })),
    findings,
    notices: projectNotices(loaded),
    summary,
    folder: pathFrom(loaded.location.root, loaded.location.cwd),
  };
}
