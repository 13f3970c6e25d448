import { appendFileSync } from "node:fs";
import type { Progress } from "../io/git/trees.js";
import type { InputError } from "../io/input-error.js";
import { printable } from "../reporters/escape.js";
import { formatAnnotations, formatErrorAnnotation, formatStepSummary } from "../reporters/github.js";
import { formatJson, formatJsonError } from "../reporters/json.js";
import { EMPTY_REPORT, type Report } from "../reporters/report.js";
import { formatText } from "../reporters/text.js";

export const FORMATS = ["text", "json", "github"] as const;
export type Format = (typeof FORMATS)[number];

export function defaultFormat(): Format {
  return process.env.GITHUB_ACTIONS === "true" ? "github" : "text";
}

export function printReport(report: Report, format: Format, cwd: string | undefined): void {
  if (format === "json") {
    process.stdout.write(formatJson(report));
    return;
  }
  process.stdout.write(formatText(report, { colour: wantsColour(), cwd }));
  if (format !== "github") return;
  process.stdout.write(formatAnnotations(report));
  addStepSummary(report);
}

export function printError(error: InputError, format: Format, folder: string): void {
  process.stderr.write(`release-floors: ${printable(error.message)}\n`);
  if (format === "json") process.stdout.write(formatJsonError(error));
  if (format !== "github") return;
  process.stdout.write(formatErrorAnnotation(error, folder));
  addStepSummary({ ...EMPTY_REPORT, ok: false, summary: error.message });
}

function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY && process.env.TERM !== "dumb";
}

function addStepSummary(report: Report): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (file) appendFileSync(file, formatStepSummary(report));
}

const QUIET_MS = 400;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\u001B[K";

/** Counts a long read on the terminal's last line. A short one shows nothing. */
export function terminalProgress(): Progress | undefined {
  if (!process.stderr.isTTY) return undefined;
  let drawAt = Date.now() + QUIET_MS;
  let drawn = false;
  return (done, total) => {
    if (done === total) {
      if (drawn) process.stderr.write(CLEAR_LINE);
      drawn = false;
    } else if (Date.now() >= drawAt) {
      process.stderr.write(`${CLEAR_LINE}Reading git history: ${done} of ${total} files`);
      drawAt = Date.now() + REDRAW_MS;
      drawn = true;
    }
  };
}
