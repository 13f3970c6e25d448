import type { Finding } from "./finding.js";
import type { Report } from "./report.js";

/** Fewer fixes are as quickly pasted one by one. */
const MANY = 3;

/** `repin` and `audit --fix` write every value that git shows. A `--to` is a person's choice. */
function isRoutine({ command }: Finding): boolean {
  const { subcommand, options = [] } = command ?? {};
  return subcommand === "audit" ? options.includes("--fix") : subcommand === "repin" && options.length === 0;
}

/** The one command that mends many findings, and what to call it. */
export function describeFixAll({ findings, fixAll }: Report): { label: string; fix: string } | undefined {
  const { length } = findings.filter(isRoutine);
  if (fixAll === undefined || length < MANY) return undefined;
  const label =
    length === findings.length ? `Fix all ${length}:` : `Fix ${length} of the ${findings.length}:`;
  return { label, fix: fixAll.fix };
}
