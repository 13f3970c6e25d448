import type { Finding } from "./finding.js";
import type { Report } from "./report.js";
import { formatText } from "./text.js";

/** Findings, for callers that stop on an exception: test runners and release tools. */
export class FloorsError extends Error {
  override readonly name: string = "FloorsError";
  readonly findings: readonly Finding[];

  constructor(report: Report) {
    super(`release-floors found a problem.\n\n${formatText(report)}`);
    this.findings = report.findings;
  }
}

export function requireOk(report: Report): Report {
  if (!report.ok) throw new FloorsError(report);
  return report;
}
