import { describe, expect, test } from "vitest";
import { check, cut, preview, repin } from "../../../src/tooling.js";
import { clone, folder, release, released, repository, snapshot, table, verdicts } from "../../helpers.js";

const row = (since, backports?) => table({ zip: { since, ...(backports && { backports }), keyword: "zip" } });

test("a clone of the old line alone leaves a recorded row unproven, and green", async () => {
  const project = release(release(released(), "2.0.0"), "2.1.0", "zip", row("2.1.0"));
  project.git("switch", "--create", "1.x", "v1.4.0");
  release(project, "1.5.0", "zip", row("2.1.0", ["1.5.0"]));
  expect(await repin(clone(project, "--single-branch"))).toMatchObject({
    ok: true,
    proven: false,
    changes: [],
  });
});

test("preview does not blame a branch for a release that it has not reached", async () => {
  const project = released(row("next"));
  project.git("branch", "topic");
  release(project, "1.4.1", "zip", row("1.4.1")).git("switch", "topic");
  expect((await preview({ cwd: project.commit("fix: typo").dir, base: "main" })).findings).toEqual([]);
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

test("a cut of a version that is tagged is exit 2", () => {
  const project = released(table({ zip: "next" }));
  const before = snapshot(project);
  expect(project.cli(["--apply", "--release", "1.4.0"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/already tagged/),
  });
  expect(snapshot(project)).toEqual(before);
});

test.each([
  [
    "an old shape",
    { "src/floors.ts": `export default { zip: "1.4.1", tar: { typo: 1 } };` },
    ["shipped-earlier zip 1.4.1"],
  ],
  [
    "another default path",
    { "src/floors.ts": null, "floors.yaml": "zip: { since: next }" },
    ["shipped-earlier zip 1.4.1"],
  ],
  ["a spread", { "src/floors.ts": `export default { ...others };` }, []],
  ["a syntax error", { "src/floors.ts": `export default { zip: ` }, []],
])("an old table with %s says what it can", async (_what, files, expected) => {
  const project = release(released(), "1.4.1", "zip", files);
  project.git("rm", "--quiet", "--ignore-unmatch", "floors.yaml");
  expect(verdicts(await check(project.write(table({ zip: "next" }))))).toEqual(expected);
  expect((await check(project.write(table({ zip: "1.4.1" })))).ok).toBe(true);
});

describe("evidence", () => {
  const history = () => {
    const project = release(released(), "1.5.0", "zip", { "old.ts": "function unzip() {}" });
    return release(project, "1.6.0", "zip", { "old.ts": null, "lib/new.ts": "function readZip() {}" });
  };
  const judged = async (project, since, evidence) =>
    verdicts(await check(project.write(table({ zip: { since, keyword: "zip", evidence } }))));

  test("lists follow a file that moved and a name that changed", async () => {
    const project = history();
    const both = { file: ["old.ts", "lib/new.ts"], text: ["unzip", "readZip"] };
    expect(await judged(project, "1.5.0", both)).toEqual([]);
    expect(await judged(project, "1.6.0", both)).toEqual(["shipped-earlier zip 1.5.0"]);
    expect(await judged(project, "1.5.0", { ...both, text: "readZip" })).toEqual([
      "not-in-release zip 1.6.0",
    ]);
    expect(await judged(project, "1.5.0", { file: "lib/new.ts" })).toEqual(["not-in-release zip 1.6.0"]);
    expect(await judged(project, "1.6.0", { file: "./lib" })).toEqual([]);
  });

  test("it proves a pin from before the table", async () => {
    const project = release(release(repository(), "1.0.0", "zip"), "1.1.0", "zip", { "zip.ts": "" });
    expect(await judged(project, "1.0.0", { file: "zip.ts" })).toEqual(["not-in-release zip 1.1.0"]);
  });

  test("an entry added after its feature shipped is told which evidence to write", async () => {
    const { findings } = await check(history().write(table({ zip: "1.5.0" })));
    expect(findings[0].message).toContain(`evidence: { file: "path/to/its/source", text: "zip" }`);
  });
});
