import { describe, expect, test } from "vitest";
import { formatText } from "../../../src/reporters/text.js";
import { check, cut, preview, repin } from "../../../src/tooling.js";
import { bump, clone, folder, release, released, repository, table, verdicts } from "../../helpers.js";

const row = (since, backports?) => table({ zip: { since, ...(backports && { backports }), keyword: "zip" } });
const pins = async (project) =>
  (await check(project)).floors.map(({ since, backports = [] }) => [since, ...backports].join(" "));
const isProven = { ok: true, proven: true, notices: [] };

/** 2.0.0 lacks zip and 2.1.0 has it. The branch 1.x, from 1.4.0, is checked out. */
function oldLine(files = {}) {
  const project = release(release(released(files), "2.0.0"), "2.1.0", "zip", row("2.1.0"));
  project.git("switch", "--create", "1.x", "v1.4.0");
  return project.commit("chore: branch", files);
}

async function cutAndTag(project, version, notes = "zip") {
  const report = await cut(bump(project, version, notes));
  expect(report.findings).toEqual([]);
  expect((await check(project)).findings).toEqual([]);
  project.commit(`chore: release ${version}`).git("tag", `v${version}`);
  return project;
}

test("a cherry-picked row is green, and the cut adds a backport if the notes have the keyword", async () => {
  const project = oldLine().commit("feat: zip", row("2.1.0"));
  expect(await repin(project)).toMatchObject({ ...isProven, newest: "1.4.0", changes: [] });
  expect(verdicts(await cut({ cwd: project.dir, release: "1.5.0", notes: "Upkeep." }))).toEqual([
    "keyword-missing zip",
  ]);
  await cutAndTag(project, "1.5.0");
  expect(project.read("src/floors.ts")).toBe(row("2.1.0", ["1.5.0"])["src/floors.ts"]);
  await cutAndTag(project, "1.6.0", "Upkeep.");
  expect(await check(project)).toMatchObject({ ...isProven, floors: [{ backports: ["1.5.0"] }] });

  project.git("switch", "main");
  expect(await repin(project)).toMatchObject({ ...isProven, changes: [] });
  expect(await repin({ cwd: project.dir, backports: true })).toMatchObject(isProven);
  expect(await pins(project)).toEqual(["2.1.0 1.5.0"]);
});

test("a patch backport covers its minor, and the line's next minor needs no second announcement", async () => {
  const project = await cutAndTag(oldLine().commit("feat: zip", row("2.1.0")), "1.4.1");
  await cutAndTag(await cutAndTag(project, "1.4.2", "Upkeep."), "1.5.0", "Upkeep.");
  expect(await pins(project)).toEqual(["2.1.0 1.4.1 1.5.0"]);
});

test("with no changelog, the same release goes through", async () => {
  const project = oldLine({ "release-floors.json": { changelog: false } }).commit("feat: zip", row("2.1.0"));
  expect(await cut({ cwd: project.dir, release: "1.5.0", notes: "zip" })).toMatchObject({ ok: true });
  expect(await repin(project)).toMatchObject({ ok: true, changes: [] });
  expect(await pins(project)).toEqual(["2.1.0 1.5.0"]);
});

test("the backport may ship first, and the old line later hears of the main line by a notice", async () => {
  const project = release(released(), "2.0.0").commit("feat: zip", row("next"));
  project.git("switch", "--create", "1.x", "v1.4.0");
  await cutAndTag(project.commit("feat: zip", row("next")), "1.5.0");
  expect(await pins(project)).toEqual(["next 1.5.0"]);

  project.git("switch", "main");
  expect(await check(project)).toMatchObject(isProven);
  await cutAndTag(project, "2.1.0");
  project.git("switch", "1.x");
  expect(await repin(project)).toMatchObject({
    ok: true,
    changes: [],
    notices: [expect.stringContaining("has shipped in 2.1.0")],
  });
  await cutAndTag(project, "1.5.1", "Upkeep.");
  expect(await pins(project)).toEqual(["next 1.5.0"]);
});

test("a backport that went out without the cut is pointed out, and is the one that gets recorded", async () => {
  const project = release(released(), "2.0.0");
  project.git("switch", "--create", "1.x", "v1.4.0");
  release(project, "1.4.1", "zip", row("next"));
  expect(await check(project)).toMatchObject({
    ok: true,
    notices: [expect.stringContaining("already shipped it in 1.4.1")],
  });
  await cutAndTag(project, "1.4.2", "Upkeep.");
  expect(await pins(project)).toEqual(["next 1.4.1"]);
  expect(verdicts(await check(project.write(row("next", ["1.4.2"]))))).toEqual(["shipped-earlier zip 1.4.1"]);
  await repin(project);
  expect(await pins(project)).toEqual(["next 1.4.1"]);
});

test("a branch that is merely behind is not blamed for a release that it has not reached", async () => {
  const project = released(row("next"));
  project.git("branch", "topic");
  (await cutAndTag(project, "1.4.1")).git("switch", "topic");
  expect(await check(project)).toMatchObject({ ok: true, notices: [expect.stringContaining("1.4.1")] });
  expect((await preview({ cwd: project.commit("fix: typo").dir, base: "main" })).findings).toEqual([]);
});

test.each([
  [["1.4.1"], ["not-in-release zip 1.4.2"], "2.1.0 1.4.2"],
  [["1.3.0", "1.4.2"], ["not-in-release zip 1.4.2"], "2.1.0 1.4.2"],
  [["1.4.2"], [], "2.1.0 1.4.2"],
])("the backports %j are checked against their tags", async (backports, expected, mended) => {
  const project = release(release(oldLine(), "1.4.1"), "1.4.2", "zip", row("2.1.0"));
  project.git("switch", "main");
  expect(verdicts(await check(project.write(row("2.1.0", backports))))).toEqual(expected);
  expect(await repin(project)).toMatchObject(isProven);
  expect(await pins(project)).toEqual([mended]);
});

test("a pin on the old line's release is red while a higher one lacks it, and repin writes both fields", async () => {
  const project = release(oldLine(), "1.5.0", "zip", row("1.5.0"));
  const report = await check(project);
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
  expect(await repin(project)).toMatchObject(isProven);
  expect(await pins(project)).toEqual(["2.1.0 1.5.0"]);
});

test("a clone of the old line alone leaves a recorded row unproven, and green", async () => {
  const project = await cutAndTag(oldLine().commit("feat: zip", row("2.1.0")), "1.5.0");
  expect(await repin(clone(project, "--single-branch"))).toMatchObject({
    ok: true,
    proven: false,
    changes: [],
  });
});

test("a side branch's release does not excuse a pin above the main line's first", async () => {
  const project = released();
  project.git("switch", "--create", "1.4.x", "v1.4.0");
  release(project, "1.4.1", "zip", row("1.4.1")).git("switch", "main");
  release(release(project, "1.5.0", "zip", row("1.6.0")), "1.6.0", "zip");
  expect(verdicts(await check(project))).toEqual(["shipped-earlier zip 1.5.0"]);
});

test("a side branch's release is no pin while a higher release has no tag to show that it follows", async () => {
  const project = release(released(), "2.0.0").commit("feat: zip", row("next"));
  project.git("tag", "--delete", "v2.0.0");
  project.git("switch", "--create", "1.x", "v1.4.0");
  release(project, "1.4.1", "zip", row("next")).git("switch", "main");
  expect(await repin(project.write({ "package.json": null }))).toMatchObject({
    ok: true,
    proven: false,
    changes: [],
  });
});

test("but that gap does not hide the main line's earlier releases", async () => {
  const project = release(released(row("next")), "1.5.0", "zip");
  project.git("switch", "--create", "1.5.x");
  release(project, "1.5.1").git("switch", "main");
  release(release(project, "2.0.0"), "2.0.1").git("tag", "--delete", "v2.0.0");
  expect(verdicts(await check(project))).toEqual(["shipped-earlier zip 1.5.0"]);
});

describe("a project that tags each release on a branch that is never merged", () => {
  function history() {
    const project = repository(table());
    const releaseOnBranch = (version) => {
      project.git("switch", "--create", `release-${version}`);
      project.commit(`chore: release ${version}`).git("tag", `v${version}`);
      project.git("switch", "main");
    };
    releaseOnBranch("1.3.0");
    project.commit("feat: zip", row("next"));
    releaseOnBranch("1.4.0");
    project.commit("feat: more");
    releaseOnBranch("2.0.0");
    return project.commit("feat: yet more");
  }

  test.each([
    ["next", ["shipped-earlier zip 1.4.0"]],
    ["2.0.0", ["shipped-earlier zip 1.4.0"]],
    ["1.3.0", ["not-in-release zip 1.4.0"]],
    ["1.4.0", []],
  ])("proves the pin %s like any other", async (since, expected) => {
    const project = history();
    for (const branch of ["main", "topic"]) {
      project.git("switch", "--force-create", branch);
      const report = await check(project.write(table({ zip: since, tar: "2.1.0" })));
      expect(verdicts(report)).toEqual(expected);
      expect(report).toMatchObject({ newest: "2.0.0", proven: true });
    }
  });
});

test.each([
  [
    "floors.json",
    `{ "zip": { "since": "2.1.0", "exempt": "a" } }`,
    `{ "zip": { "since": "2.1.0", "backports": ["1.4.1"], "exempt": "a" } }`,
  ],
  [
    "floors.js",
    `export default {\r\n  zip: {\r\n    since: '2.1.0',\r\n    exempt: 'a',\r\n  },\r\n};`,
    `export default {\r\n  zip: {\r\n    since: '2.1.0',\r\n    exempt: 'a',\r\n    backports: ['1.4.1'],\r\n  },\r\n};`,
  ],
  [
    "floors.yaml",
    "zip:\n  since: 2.1.0\n  exempt: a\n",
    `zip:\n  since: 2.1.0\n  exempt: a\n  backports: ["1.4.1"]\n`,
  ],
  [
    "floors.yaml",
    "zip:\n  backports:\n  - '1.3.9'\n  since: 2.1.0\n  exempt: a\n",
    "zip:\n  backports:\n  - '1.3.9'\n  - '1.4.1'\n  since: 2.1.0\n  exempt: a\n",
  ],
])("a backport is written in the style of %s %j", async (file, before, after) => {
  const project = folder({ [file]: before, "CHANGELOG.md": "## 2.1.0\n\n## 1.4.0\n" });
  expect((await cut({ cwd: project.dir, release: "1.4.1", notes: "" })).findings).toEqual([]);
  expect(project.read(file)).toBe(after);
});

test.each([
  [["soon"], /must be a list of versions/],
  [["2.2.0"], /is not below its pin/],
])("the backports %j are bad input", async (backports, cause) => {
  await expect(check(folder(row("2.1.0", backports)))).rejects.toThrow(cause);
});
