import { describe, expect, test } from "vitest";
import { formatText } from "../../../src/reporters/text.js";
import { table, verdicts } from "../../helpers.js";
import { released, repository } from "../in-memory.js";

const row = (since, backports?) => table({ zip: { since, ...(backports && { backports }), keyword: "zip" } });
const pins = (project) =>
  project.check().floors.map(({ since, backports = [] }) => [since, ...backports].join(" "));
const isProven = { ok: true, proven: true, notices: [] };

/** 2.0.0 lacks zip and 2.1.0 has it. The branch 1.x, from 1.4.0, is checked out. */
function oldLine(files = {}) {
  const project = released().release("2.0.0").release("2.1.0", "zip", row("2.1.0"));
  project.switch("1.x", "1.4.0");
  return project.commit(files);
}

function cutAndTag(project, version, notes = "zip") {
  const report = project.bump(version, notes).cut();
  expect(report.findings).toEqual([]);
  expect(project.check().findings).toEqual([]);
  project.commit().tag(version);
  return project;
}

test("a cherry-picked row is green, and the cut adds a backport if the notes have the keyword", () => {
  const project = oldLine().commit(row("2.1.0"));
  expect(project.repin()).toMatchObject({ ...isProven, newest: "1.4.0", changes: [] });
  expect(verdicts(project.cut("1.5.0", "Upkeep."))).toEqual(["keyword-missing zip"]);
  cutAndTag(project, "1.5.0");
  expect(project.read("src/floors.ts")).toBe(row("2.1.0", ["1.5.0"])["src/floors.ts"]);
  cutAndTag(project, "1.6.0", "Upkeep.");
  expect(project.check()).toMatchObject({ ...isProven, floors: [{ backports: ["1.5.0"] }] });

  project.switch("main");
  expect(project.repin()).toMatchObject({ ...isProven, changes: [] });
  expect(project.repin({ backports: true })).toMatchObject(isProven);
  expect(pins(project)).toEqual(["2.1.0 1.5.0"]);
});

test("a patch backport covers its minor, and the line's next minor needs no second announcement", () => {
  const project = cutAndTag(oldLine().commit(row("2.1.0")), "1.4.1");
  cutAndTag(cutAndTag(project, "1.4.2", "Upkeep."), "1.5.0", "Upkeep.");
  expect(pins(project)).toEqual(["2.1.0 1.4.1 1.5.0"]);
});

test("with no changelog, the same release goes through", () => {
  const project = oldLine({ "CHANGELOG.md": null }).commit(row("2.1.0"));
  expect(project.cut("1.5.0", "zip")).toMatchObject({ ok: true });
  expect(project.repin()).toMatchObject({ ok: true, changes: [] });
  expect(pins(project)).toEqual(["2.1.0 1.5.0"]);
});

test("the backport may ship first, and the old line later hears of the main line by a notice", () => {
  const project = released().release("2.0.0").commit(row("next"));
  project.switch("1.x", "1.4.0");
  cutAndTag(project.commit(row("next")), "1.5.0");
  expect(pins(project)).toEqual(["next 1.5.0"]);

  project.switch("main");
  expect(project.check()).toMatchObject(isProven);
  cutAndTag(project, "2.1.0");
  project.switch("1.x");
  expect(project.repin()).toMatchObject({
    ok: true,
    changes: [],
    notices: [expect.stringContaining("has shipped in 2.1.0")],
  });
  cutAndTag(project, "1.5.1", "Upkeep.");
  expect(pins(project)).toEqual(["next 1.5.0"]);
});

test("a backport that went out without the cut is pointed out, and is the one that gets recorded", () => {
  const project = released().release("2.0.0");
  project.switch("1.x", "1.4.0");
  project.release("1.4.1", "zip", row("next"));
  expect(project.check()).toMatchObject({
    ok: true,
    notices: [expect.stringContaining("already shipped it in 1.4.1")],
  });
  cutAndTag(project, "1.4.2", "Upkeep.");
  expect(pins(project)).toEqual(["next 1.4.1"]);
  expect(verdicts(project.write(row("next", ["1.4.2"])).check())).toEqual(["shipped-earlier zip 1.4.1"]);
  project.repin();
  expect(pins(project)).toEqual(["next 1.4.1"]);
});

test("a branch that is merely behind is not blamed for a release that it has not reached", () => {
  const project = released(row("next"));
  project.switch("topic").switch("main");
  cutAndTag(project, "1.4.1").switch("topic");
  expect(project.check()).toMatchObject({ ok: true, notices: [expect.stringContaining("1.4.1")] });
});

test.each([
  [["1.4.1"], ["not-in-release zip 1.4.2"], "2.1.0 1.4.2"],
  [["1.3.0", "1.4.2"], ["not-in-release zip 1.4.2"], "2.1.0 1.4.2"],
  [["1.4.2"], [], "2.1.0 1.4.2"],
])("the backports %j are checked against their tags", (backports, expected, mended) => {
  const project = oldLine().release("1.4.1").release("1.4.2", "zip", row("2.1.0"));
  project.switch("main");
  expect(verdicts(project.write(row("2.1.0", backports)).check())).toEqual(expected);
  expect(project.repin()).toMatchObject(isProven);
  expect(pins(project)).toEqual([mended]);
});

test("a pin on the old line's release is red while a higher one lacks it, and repin writes both fields", () => {
  const project = oldLine().release("1.5.0", "zip", row("1.5.0"));
  const report = project.check();
  expect(verdicts(report)).toEqual(["not-in-release zip 2.1.0"]);
  expect(formatText(report)).toContain(
    [
      "  on 1.x",
      "    1.4.0  lacks it",
      "    1.5.0  carries it  ← the pin",
      "",
      "  on 2.x",
      "    2.0.0  lacks it",
      "    2.1.0  carries it  ← expected",
    ].join("\n"),
  );
  expect(project.repin()).toMatchObject(isProven);
  expect(pins(project)).toEqual(["2.1.0 1.5.0"]);
});

test("a side branch's release does not excuse a pin above the main line's first", () => {
  const project = released();
  project.switch("1.4.x", "1.4.0");
  project.release("1.4.1", "zip", row("1.4.1")).switch("main");
  project.release("1.5.0", "zip", row("1.6.0")).release("1.6.0", "zip");
  expect(verdicts(project.check())).toEqual(["shipped-earlier zip 1.5.0"]);
});

test("a side branch's release is no pin while a higher release has no tag to show that it follows", () => {
  const project = released().release("2.0.0").commit(row("next"));
  project.untag("2.0.0");
  project.switch("1.x", "1.4.0");
  project.release("1.4.1", "zip", row("next")).switch("main");
  expect(project.write({ version: null }).repin()).toMatchObject({
    ok: true,
    proven: false,
    changes: [],
  });
});

test("but that gap does not hide the main line's earlier releases", () => {
  const project = released(row("next")).release("1.5.0", "zip");
  project.switch("1.5.x");
  project.release("1.5.1").switch("main");
  project.release("2.0.0").release("2.0.1").untag("2.0.0");
  expect(verdicts(project.check())).toEqual(["shipped-earlier zip 1.5.0"]);
});

describe("a project that tags each release on a branch that is never merged", () => {
  function history() {
    const project = repository(table());
    const releaseOnBranch = (version) => {
      project.switch(`release-${version}`);
      project.commit().tag(version);
      project.switch("main");
    };
    releaseOnBranch("1.3.0");
    project.commit(row("next"));
    releaseOnBranch("1.4.0");
    project.commit();
    releaseOnBranch("2.0.0");
    return project.commit();
  }

  test.each([
    ["next", ["shipped-earlier zip 1.4.0"]],
    ["2.0.0", ["shipped-earlier zip 1.4.0"]],
    ["1.3.0", ["not-in-release zip 1.4.0"]],
    ["1.4.0", []],
  ])("proves the pin %s like any other", (since, expected) => {
    const project = history();
    for (const branch of ["main", "topic"]) {
      project.switch(branch);
      const report = project.write(table({ zip: since, tar: "2.1.0" })).check();
      expect(verdicts(report)).toEqual(expected);
      expect(report).toMatchObject({ newest: "2.0.0", proven: true });
    }
  });
});
