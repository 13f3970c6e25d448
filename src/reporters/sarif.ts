import { isAbsolute, posix } from "node:path";
import { pathToFileURL } from "node:url";
import type { Location, Log, Message, Notification, Result } from "sarif";
import type { InputError } from "../io/input-error.js";
import { printable } from "./escape.js";
import type { Finding, FindingCode } from "./finding.js";
import type { Report } from "./report.js";

/** Code scanning shows these as the alerts' titles, and the manual's table of findings is made of them. */
export const TITLES: Readonly<Record<FindingCode, string>> = {
  "not-next-minor": "A pending pin is not the next minor",
  "never-released": "This version was never released",
  "keyword-missing": "The release's notes lack the floor's keyword",
  "not-in-release": "This release does not have the feature",
  "shipped-earlier": "The feature shipped in an earlier release",
  unstamped: "A release left this claim pending",
  "removal-overdue": "A promised removal is overdue",
  "floor-dropped": "A released feature went without a word",
  "mirror-drift": "A mirror differs from its floor",
  "mirror-missing": "A file lacks its mirror",
  "mirror-ambiguous": "A marker could mean more than one version",
  "unknown-floor": "A marker names no floor",
  "placeholder-shipped": "A placeholder was released unstamped",
  "unknown-placeholder": "No cut would stamp this placeholder",
  "malformed-annotation": "An annotation is misspelt, so no tool reads it",
  "annotation-missing": "New API has no annotation",
  "floor-missing": "A manifest lacks the requirement that its bundle needs",
  "floor-too-low": "A requirement admits releases that lack a feature",
  "floor-unreleased": "A package would be released ahead of its engine",
  "floor-removed": "A bundle uses a feature that was removed",
  "not-admitted": "This build would refuse its own bundle",
  "invalid-requirement": "A requirement is not a semver range",
  "unreadable-source": "A bundle's file cannot be read",
  "untracked-file": "Git does not track a file that the release needs",
  "not-in-commit": "The release commit would miss a stamped file",
};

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
    shortDescription: { text: TITLES[id] },
    fullDescription: { text: `${TITLES[id]}.` },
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
