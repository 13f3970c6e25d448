import { posix } from "node:path";
import type { InputError } from "../io/input-error.js";
import { printable, printableLine } from "./escape.js";
import { describeFixAll } from "./fix-all.js";
import { foldNotices } from "./notice.js";
import type { Report } from "./report.js";

type Properties = Readonly<Record<string, string | number | undefined>>;

function annotation(level: "error" | "notice", properties: Properties, message: string): string {
  const encode = (text: string, reserved: RegExp): string =>
    printable(text.replace(reserved, encodeURIComponent));
  const list = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${encode(String(value), /[%\r\n:,]/g)}`,
  );
  return `::${level} ${list.join(",")}::${encode(message, /[%\r\n]/g)}\n`;
}

/** GitHub places an annotation by its path from the top of the repository. It shows only ten notices of a step. */
export function formatAnnotations(report: Report, verbose?: boolean): string {
  const { findings, folder } = report;
  return [
    ...findings.map(({ file, line, code, message, fix }) =>
      annotation("error", { file: posix.join(folder, file), line, title: code }, `${message}\nFix: ${fix}`),
    ),
    ...foldNotices(report.noticeDetails, verbose).map(({ file, line, text }) =>
      annotation("notice", { file: file && posix.join(folder, file), line, title: "release-floors" }, text),
    ),
  ].join("");
}

export function formatErrorAnnotation({ file, line, message }: InputError, folder: string): string {
  return annotation(
    "error",
    { file: file && posix.join(folder, file), line, title: "release-floors" },
    message,
  );
}

const MOST_ROWS = 200;

/** GitHub drops a step's whole summary once it is larger than this. */
const MOST_BYTES = 2 ** 20;
const CUT_SHORT = "\n\nThe log has the rest.\n\n";

/** `used` is the size of what the step's earlier commands wrote. */
export function formatStepSummary(report: Report, used = 0, verbose?: boolean): string {
  const bytes = Buffer.from(wholeSummary(report, verbose));
  if (used + bytes.length <= MOST_BYTES) return bytes.toString();
  const room = MOST_BYTES - used - CUT_SHORT.length;
  const end = room > 0 ? bytes.lastIndexOf("\n", room) : -1;
  return end === -1 ? "" : bytes.toString("utf8", 0, end) + CUT_SHORT;
}

function wholeSummary(report: Report, verbose: boolean | undefined): string {
  const { ok, summary, findings, changes, folder } = report;
  const notices = foldNotices(report.noticeDetails, verbose);
  const fixAll = describeFixAll(report);
  const place = ({ file, line }: { file: string; line: number }): string =>
    `${posix.join(folder, file)}:${line}`;
  const blocks = [
    `### ${ok ? "✅" : "❌"} release-floors`,
    markdownText(summary),
    table(
      ["Where", "Finding", "What is wrong", "Fix"],
      findings.map((finding) => [place(finding), finding.code, finding.message, finding.fix]),
    ),
    fixAll ? markdownText(`${fixAll.label} ${fixAll.fix}`) : "",
    table(
      ["Where", "From", "To"],
      changes.map((change) => [place(change), change.from, change.to]),
    ),
    ...notices.slice(0, MOST_ROWS).map(({ text }) => `> ${markdownText(text)}`),
    notices.length > MOST_ROWS ? `The log has ${notices.length - MOST_ROWS} more.` : "",
  ];
  return `${blocks.filter((block) => block !== "").join("\n\n")}\n\n`;
}

function table(header: readonly string[], rows: readonly string[][]): string {
  if (rows.length === 0) return "";
  const lines = [
    header,
    header.map(() => "---"),
    ...rows.slice(0, MOST_ROWS).map((row) => row.map(markdownText)),
  ];
  const rest = rows.length > MOST_ROWS ? `\n\nThe log has ${rows.length - MOST_ROWS} more.` : "";
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n") + rest;
}

function markdownText(text: string): string {
  const line = (part: string): string =>
    printableLine(part).replace(
      /[\\`*_[\]<>&|~#!$@]|:(?=\/\/)|(?<=www)\./gi,
      (mark) => `&#${mark.charCodeAt(0)};`,
    );
  return text.split("\n").map(line).join("<br>");
}
