import { expect, test } from "vitest";
import { repin } from "../../src/tooling.js";
import { changelog, folder, release, released, snapshot, table, verdicts } from "../helpers.js";

const NOTES = changelog({ "1.4.0": "Upkeep.", "1.3.0": "More zip.", "1.2.0": "Reads zip." });

test("it writes the proven value for all floors, or for the named ones", async () => {
  const project = release(released(table({ zip: "next", tar: "1.5.0" })), "1.4.1", "zip and tar");
  expect(verdicts(await repin({ cwd: project.dir, names: ["zip"] }))).toEqual(["shipped-earlier tar 1.4.1"]);
  expect(snapshot(project)).toMatchObject(table({ zip: "1.4.1", tar: "1.5.0" }));
  expect((await repin(project)).ok).toBe(true);
  expect(snapshot(project)).toMatchObject(table({ zip: "1.4.1", tar: "1.4.1" }));
});

test("it shows the diff, and what is still red", () => {
  const project = release(released(table({ zip: "next" })), "1.4.1");
  const dry = project.cli(["repin", "--dry-run"]);
  expect(project.git("status", "--porcelain")).toBe("");
  expect(dry.stdout).toContain("Nothing was written.");
  const { status, stdout } = project.cli(["repin"]);
  expect(status).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "src/floors.ts:2
      -   zip: { since: "next", keyword: "zip" },
      +   zip: { since: "1.4.1", keyword: "zip" },

    src/floors.ts:2  keyword-missing
      zip is pinned to 1.4.1, but the notes of 1.4.1 do not mention "zip". Git shows that the pin is right.

      2 | zip: { since: "1.4.1", keyword: "zip" },

      Fix: mention it in those notes, change the floor's keyword, or replace the keyword with exempt: "the reason"

    ✗ Repinned 1 value in 1 file. Still red: 1 problem.
      Used: semver versions, tags v{version}, CHANGELOG.md, package.json.
    "
  `);
});

test("without git it mends not-next-minor, and otherwise lists candidates and asks for --to", async () => {
  const project = folder({ ...NOTES, ...table({ zip: "1.4.0", tar: "1.7.0" }) });
  const { findings } = await repin(project);
  expect(snapshot(project)).toMatchObject(table({ zip: "1.4.0", tar: "1.5.0" }));
  expect(findings).toMatchObject([
    {
      message: expect.stringContaining("mention it: 1.2.0, 1.3.0."),
      fix: "release-floors repin zip --to VERSION",
    },
  ]);
});

test.each([
  ["1.2.0", "1.2.0", []],
  ["next", "next", []],
  ["1.2.5", "1.4.0", ["never-released zip"]],
  ["1.4.0", "1.4.0", ["keyword-missing zip"]],
  ["3.0.0", "1.4.0", ["not-next-minor zip 1.5.0"]],
])("--to %s leaves the broken pin at %s", async (to, zip, expected) => {
  const project = folder({ ...NOTES, ...table({ zip: "1.4.0", tar: "1.5.0" }) });
  expect(verdicts(await repin({ cwd: project.dir, to }))).toEqual(expected);
  expect(snapshot(project)).toMatchObject(table({ zip, tar: "1.5.0" }));
});

test("--to is held to the tags too", async () => {
  const project = release(release(released(), "1.5.0", "zip"), "1.6.0", "zip", table({ zip: "1.6.0" }));
  const report = await repin({ cwd: project.dir, names: ["zip"], to: "1.5.0" });
  expect(verdicts(report)).toEqual(["not-in-release zip 1.6.0"]);
  expect(report.findings[0].message).toMatch(/^With --to 1\.5\.0, the guard would say/);
  expect(project.git("status", "--porcelain")).toBe("");
});

test("--to on one floor is not refused for another that is red", async () => {
  const project = folder({ ...NOTES, ...table({ zip: "1.4.0", tar: "1.4.0" }) });
  expect(verdicts(await repin({ cwd: project.dir, names: ["zip"], to: "1.2.0" }))).toEqual([
    "keyword-missing tar",
  ]);
  expect(snapshot(project)).toMatchObject(table({ zip: "1.2.0", tar: "1.4.0" }));
});

test.each([
  [{ names: ["zpi"] }, /no floor named "zpi"/],
  [{ names: ["zip"], to: "soon" }, /--to needs a version/],
  [{ to: "1.5.0" }, /name the floor to move/],
  [{ names: ["tar"], to: "1.5.0" }, /on hold/],
])("%j is bad usage", async (options, cause) => {
  const { cwd } = folder({
    ...NOTES,
    ...table({ zip: "next", tar: { since: "next", keyword: "tar", hold: "flag" } }),
  });
  await expect(repin({ cwd, ...options })).rejects.toThrow(cause);
});
