import { isAbsolute, posix } from "node:path";
import { pathToFileURL } from "node:url";
import type { Location, Log, Message, Notification, Result } from "sarif";
import type { InputError } from "../io/input-error.js";
import { printable } from "./escape.js";
import { FINDING_TITLES, type Finding } from "./finding.js";
import type { Report } from "./report.js";

interface Tool {
  readonly toolVersion: string;
}

export function formatSarif(report: Report, tool: Tool): string {
  const { findings, folder } = report;
  const notifications = report.noticeDetails.map(({ kind, exception, file, line, text }): Notification => ({
    level: "note",
    message: messageOf(text),
    locations: file === undefined ? undefined : [locationOf(folder, file, line)],
    properties: { kind, exception },
  }));
  return formatLog(tool, findings, folder, notifications);
}

/** An error is a failed run and not a result, so that code scanning does not take it for a clean one. */
export function formatSarifError({ message, file, line }: InputError, folder: string, tool: Tool): string {
  const locations = file === undefined ? undefined : [locationOf(folder, file, line)];
  return formatLog(tool, [], folder, [{ level: "error", message: messageOf(message), locations }]);
}

function formatLog(
  { toolVersion }: Tool,
  findings: readonly Finding[],
  folder: string,
  notifications: Notification[],
): string {
  const codes = [...new Set(findings.map(({ code }) => code))];
  const rules = codes.map((id) => ({
    id,
    shortDescription: { text: FINDING_TITLES[id] },
    fullDescription: { text: `${FINDING_TITLES[id]}.` },
    help: { text: `See ${id} in docs/reference.md of release-floors.` },
  }));
  const results = findings.map(({ code, file, line, message, fix, floor, expected }): Result => ({
    ruleId: code,
    ruleIndex: codes.indexOf(code),
    level: "error",
    message: messageOf(`${message}\nFix: ${fix}`),
    locations: [locationOf(folder, file, line)],
    properties: { floor, expected },
  }));
  const executionSuccessful = notifications.every(({ level }) => level !== "error");
  const log: Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "release-floors", version: toolVersion, rules } },
        invocations: [{ executionSuccessful, toolExecutionNotifications: notifications }],
        results,
      },
    ],
  };
  // Its escapes are JSON's own, so the values stay the same.
  return `${printable(JSON.stringify(log, undefined, 2))}\n`;
}

/** In a SARIF message, braces mark arguments and `[text](target)` is a link. */
function messageOf(text: string): Message {
  const escaped = text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text;
  return { text: escaped.replace(/[{}]/g, "$&$&") };
}

function locationOf(folder: string, file: string, line: number | undefined): Location {
  const artifactLocation = isAbsolute(file)
    ? { uri: pathToFileURL(file).href }
    : { uri: posix.join(folder, file).split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
  return { physicalLocation: { artifactLocation, region: line ? { startLine: line } : undefined } };
}
