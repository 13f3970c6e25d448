import { appendFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import type { Progress } from "../io/progress.js";
import type { InputError } from "../io/input-error.js";
import { printable } from "../reporters/escape.js";
import { REPORTERS, type Format, type Reporter, type ReporterOptions } from "../reporters/formats.js";
import { formatStepSummary } from "../reporters/github.js";
import { errorReport, type Report } from "../reporters/report.js";

export function defaultFormat(): Format {
  return process.env.GITHUB_ACTIONS === "true" ? "github" : "text";
}

function reporterOptions(): ReporterOptions {
  return {
    colour: wantsColour(),
    get toolVersion() {
      return ownVersion();
    },
  };
}

export function ownVersion(): string {
  // By the package's own name, since this code also runs from the bundle in another folder.
  return (createRequire(import.meta.url)("release-floors/package.json") as { version: string }).version;
}

export async function printReport(report: Report, format: Format, verbose: boolean): Promise<void> {
  const reporter: Reporter = REPORTERS[format];
  const wrap = await terminalWrap();
  process.stdout.write(reporter.report(report, Object.assign(reporterOptions(), { verbose, wrap })));
  if (format === "github") addStepSummary(report, verbose);
}

/** A log or a pipe has no width, and keeps each message on one line for a search to find. */
async function terminalWrap(): Promise<ReporterOptions["wrap"]> {
  const columns = Number(process.env.COLUMNS) || process.stdout.columns;
  if (!columns) return undefined;
  const { wrapAnsi } = await import("fast-wrap-ansi");
  return (line, margin) => wrapAnsi(line, Math.max(columns - margin, 1));
}

export function printError(error: InputError, format: Format, folder: string): void {
  const reporter: Reporter = REPORTERS[format];
  process.stderr.write(`release-floors: ${printable(error.message)}\n`);
  process.stdout.write(reporter.error(error, folder, reporterOptions()));
  if (format === "github") addStepSummary(errorReport(error));
}

function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY && process.env.TERM !== "dumb";
}

function addStepSummary(report: Report, verbose = false): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (file)
    appendFileSync(file, formatStepSummary(report, statSync(file, { throwIfNoEntry: false })?.size, verbose));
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
      process.stderr.write(`${CLEAR_LINE}Working: ${done} of ${total} files`);
      drawAt = Date.now() + REDRAW_MS;
      drawn = true;
    }
  };
}
