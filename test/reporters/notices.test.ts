import { expect, test } from "vitest";
import { notice } from "../../src/reporters/catalogue/notices.js";
import { remedyOf, repinCommand } from "../../src/reporters/command.js";
import { REPORTERS } from "../../src/reporters/formats.js";
import { formatStepSummary } from "../../src/reporters/github.js";
import { mergeReports } from "../../src/reporters/merge-reports.js";
import { createReport, runBy, seenFrom, withNotices } from "../../src/reporters/report.js";

const placed = (line, exception?) => ({
  kind: "annotation-not-in-release",
  file: "a.js",
  line,
  text: `a.js:${line}: doubtful.`,
  exception,
});
const finding = (to?) => ({
  code: "shipped-earlier" as const,
  file: "floors.ts",
  line: 1,
  message: "Stale.",
  ...remedyOf(repinCommand("zip", to)),
});
const reportWith = (parts) => createReport({ summary: "All holds.", folder: "", ...parts });
const print = (format, report, options = {}) =>
  REPORTERS[format].report(report, { toolVersion: "0", ...options });

const notices = [
  placed(1, "series"),
  placed(2, "renamed"),
  placed(3, "series"),
  notice("set-up", { text: "Do this." }),
  notice("set-up", { text: "Do that." }),
];

test("like notices are one entry with a count, after the findings", () => {
  const text = print("text", reportWith({ notices, findings: [finding()], summary: "1 problem." }));
  expect(text.split("\n\n").at(-1).split("\n")).toEqual([
    "! 2 notices like this one (--verbose lists them):",
    "  a.js:1: doubtful.",
    "! a.js:2: doubtful.",
    "! Do this.",
    "! Do that.",
    "✗ 1 problem.",
    "",
  ]);
  expect(text).toMatch(/^floors.ts:1/);
});

test("GitHub gets one annotation for like notices, and --verbose, JSON and SARIF have them all", () => {
  const report = reportWith({ notices });
  expect(print("github", report).match(/^::notice/gm)).toHaveLength(4);
  expect(print("github", report)).toContain("::notice file=a.js,line=1,title=release-floors::2 notices");
  expect(formatStepSummary(report)).not.toContain("a.js:3");
  expect(print("github", report, { verbose: true }).match(/^(?:::notice|!) /gm)).toHaveLength(10);
  expect(JSON.parse(print("json", report)).notices).toEqual(notices.map(({ text }) => text));
  const [{ toolExecutionNotifications: listed }] = JSON.parse(print("sarif", report)).runs[0].invocations;
  expect(listed).toHaveLength(5);
  expect(listed[2].properties).toEqual({ kind: "annotation-not-in-release", exception: "series" });
});

test("a notice's kind decides whether all holds, and its words do not", () => {
  const stopping = [notice("evidence-absent", { floor: "zip", isReleased: false })];
  const report = withNotices(reportWith({}), stopping);
  expect(report.summary).toBe("No pin is wrong.");
  expect(mergeReports([{ name: "a", dir: "a", report }]).summary).toBe("No pin is wrong in 1 package.");
  expect(reportWith({ notices: [notice("set-up", stopping[0])] }).summary).toBe("All holds.");
});

test("wrapping leaves commands whole, and starts no line with a workflow command", () => {
  const report = reportWith({
    findings: [finding()],
    notices: [notice("set-up", { text: "See ::error::x\n  git add a" })],
  });
  const text = print("text", report, { wrap: (line) => line.replaceAll(" ", "\n") });
  expect(text).toContain("! See\n  \\u003a:error::x\n    git add a\n");
  expect(text).toContain("Fix: release-floors repin zip\n");
});

test.each([
  [[finding(), finding()], "✗ Red."],
  [[finding(), finding(), finding()], "Fix all 3: npx release-floors repin --cwd app"],
  [[finding(), finding(), finding(), finding("1.2.0")], "Fix 3 of the 4: npx release-floors repin --cwd app"],
])("many findings end with one command: %#", (findings, last) => {
  const report = reportWith({ findings, fixAll: repinCommand(), summary: "Red." });
  const text = print("text", runBy(seenFrom(report, "app"), "npx "));
  expect(text.trimEnd().split("\n").at(-1)).toBe(last);
});

test("in a workspace, a notice's place is from the root", () => {
  const report = reportWith({ notices: [placed(1)] });
  expect(mergeReports([{ name: "core", dir: "packages/core", report }]).notices).toEqual([
    "core: packages/core/a.js:1: doubtful.",
  ]);
});
