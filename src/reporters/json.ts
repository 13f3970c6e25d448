import type { InputError } from "../io/input-error.js";
import { printable } from "./escape.js";
import { errorReport, type Report } from "./report.js";

export function formatJson(report: Report, error?: InputError): string {
  const { ok, newest, proven, floors, changes, notices, release, notes, annotations } = report;
  const findings = report.findings.map(({ code, floor, file, line, message, fix, expected }) => ({
    code,
    floor,
    file,
    line,
    message,
    fix,
    expected,
  }));
  const packages = report.packages?.map(({ name, dir, newest, proven, floors, release }) => ({
    name,
    dir,
    newest,
    proven,
    floors,
    release,
  }));
  const matches = report.matches?.map(({ name, file, line, since, backports, gaps, removed }) => ({
    name,
    file,
    line,
    since,
    ...(backports.length > 0 && { backports }),
    ...(gaps.length > 0 && { gaps }),
    removed,
  }));
  const failure = error && { message: error.message, file: error.file, line: error.line };
  const json = {
    ok,
    newest,
    proven,
    floors,
    findings,
    changes,
    notices,
    release,
    notes,
    annotations,
    claims: report.claims,
    matches,
    packages,
    error: failure,
  };
  // Its escapes are JSON's own, so the values stay the same.
  return `${printable(JSON.stringify(json, undefined, 2))}\n`;
}

export function formatJsonError(error: InputError): string {
  return formatJson(errorReport(error), error);
}
