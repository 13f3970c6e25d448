import { expect, test } from "vitest";
import { describe } from "../../../src/reporters/catalogue/index.js";
import { judgeDeadlines } from "../../../src/rule/deadlines/judge-deadline.js";
import { judge } from "../../../src/rule/judge.js";
import { planCut } from "../../../src/rule/plan-cut.js";
import { SEMVER } from "../../../src/versions/semver.js";
import { timeline } from "../annotations/in-memory.js";

/** A promise for a version, which the releases have from `since` on. */
function promise(text, { since = "0.0.0", ...date } = {}) {
  return {
    numbers: text.match(/\d+/g).map(Number),
    isSeries: text.endsWith("x"),
    at: { source: { file: `${text}.js`, text }, start: 0, end: text.length },
    presence: ({ version, commit }) =>
      commit === undefined ? "unreadable" : SEMVER.compare(version, since) >= 0 ? "carries" : "lacks",
    ...date,
  };
}

function project(releases, all, settings = {}) {
  return {
    versions: SEMVER,
    timeline: timeline(releases),
    floors: [],
    dropped: [],
    mirrors: [],
    manifests: [],
    deadlines: { all, files: 1, isCountOnly: false, ...settings },
  };
}

const cut = (before, version) => planCut(before, { version, notes: "", onlyUnstamped: false, subjects: [] });

test.each([
  ["2.0", {}, "1.9.0", "not due"],
  ["2.0", {}, "1.9.0 2.0.0-rc.1", "not due"],
  ["2.0", {}, "1.9.0 2.0.0 2.1.0", "overdue 2.0.0"],
  ["2", {}, "1.9.0 2.1.0", "overdue 2.1.0"],
  ["2.0.1", {}, "2.0.0 2.1.0", "overdue 2.1.0"],
  ["2.x", {}, "1.9.0 2.0.0 2.1.0", "not due"],
  ["2.x", {}, "1.9.0 2.0.0 3.0.0", "overdue 3.0.0"],
  ["1.10", {}, "1.9.0 2.0.0", "unjudged 2.0.0 no-such-line"],
  ["1.10", { isNamed: true }, "1.9.0 2.0.0", "overdue 2.0.0"],
  ["2.0", { since: "2.1.0" }, "1.9.0 2.0.0 2.1.0", "unjudged 2.0.0 written-later"],
  ["2.0", {}, "1.9.0 2.0.0? 2.1.0", "unjudged 2.0.0 unreadable"],
  ["2.0", { since: "2.0.0" }, "1.9.0 2.0.0", "overdue 2.0.0"],
  ["2.0", { since: "2.0.0", isTenseless: true }, "1.9.0 2.0.0", "unjudged 1.9.0 written-later"],
  ["2.0", { since: "1.9.0", isTenseless: true }, "1.9.0 2.0.0", "overdue 2.0.0"],
])("%s %j after %s is %s", (text, facts, releases, expected) => {
  const [{ status, release, why }] = judgeDeadlines([promise(text, facts)], timeline(releases));
  expect([status, release, why].filter(Boolean).join(" ")).toBe(expected);
});

test("a release on a newer line leaves a maintenance line green", () => {
  const whole = timeline("1.9.0 2.0.0");
  const behind = whole.with({
    all: whole.all.map((one) => ({ ...one, isReached: one.version === "1.9.0" })),
  });
  expect(judgeDeadlines([promise("2.0")], behind)).toMatchObject([{ status: "not due" }]);
});

test("the guard reports each overdue promise, or only counts them where nobody asked", () => {
  const all = [promise("1.9"), promise("2.0"), promise("3.0")];
  expect(judge(project("1.9.0 2.0.0", all)).problems.map(describe)).toMatchObject([
    { code: "removal-overdue", file: "1.9.js", message: expect.stringContaining("1.9.0 went out") },
    { code: "removal-overdue", file: "2.0.js" },
  ]);
  expect(judge(project("1.9.0 2.0.0", all, { isCountOnly: true }))).toMatchObject({
    problems: [],
    notices: [{ count: 2 }],
  });
});

test("a promise whose release cannot be read is not proven", () => {
  const { tallies } = judge(project("1.9.0 2.0.0?", [promise("2.0"), promise("3.0")]));
  expect(tallies).toContainEqual({ noun: "promise", total: 2, proven: 1 });
});

test("the cut is refused only for the promises that fall due with it", () => {
  const before = project("1.8.0 1.9.0", [promise("1.9"), promise("2.0", { since: "2.0.0" })]);
  for (const version of ["1.10.0", "2.0.0-rc.1"])
    expect(cut(before, version)).toMatchObject({ refused: false, verdict: { notices: [{ count: 1 }] } });
  expect(cut(before, "2.0.0").verdict.problems.map(describe)).toMatchObject([
    { file: "2.0.js", message: expect.stringContaining("2.0.0 would ship") },
  ]);
});

test("a key that records this release's removals does not stop it", () => {
  const before = project("1.9.0", [promise("2.0", { since: "2.0.0", isTenseless: true })]);
  expect(cut(before, "2.0.0").refused).toBe(false);
});
