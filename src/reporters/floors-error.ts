import type { Finding } from "./finding.js";
import { runBy, type Report } from "./report.js";
import { formatText } from "./text.js";

/** Findings, for callers that stop on an exception: test runners and release tools. */
export class FloorsError extends Error {
  override readonly name: string = "FloorsError";
  readonly findings: readonly Finding[];

  constructor(report: Report, exec = "") {
    super(`release-floors found a problem.\n\n${formatText(runBy(report, exec))}`);
    this.findings = report.findings;
  }
}
