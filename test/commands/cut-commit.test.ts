import { chmodSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { cut } from "../../src/tooling.js";
import { bump, IS_WINDOWS, released, snapshot, table } from "../helpers.js";

const CONFIG = { "release-floors.json": { placeholders: [{ token: "SOON", files: "*.txt" }] } };
/** As a pathspec, it would match ab.txt. */
const FILE = "a[b].txt";
const TEXT = "zip SOON\n\nend\n";
const pending = (files: object = table({ zip: "next" })) => released({ ...CONFIG, [FILE]: TEXT, ...files });
const bumped = (files?) => bump(pending(files), "1.5.0", "zip").commit("chore: bump");
const commit = (project, options = {}) => cut({ cwd: project.dir, commit: true, ...options });
const status = (project) => project.git("status", "--porcelain");

function hook(project, script) {
  project.write({ ".git/hooks/pre-commit": `#!/bin/sh\n${script}\n` });
  chmodSync(project.path(".git/hooks/pre-commit"), 0o755);
  return project;
}

test("it commits the stamps alone, and leaves other changes staged or not", async () => {
  const project = bumped({ ...table({ zip: "next" }), "ab.txt": "one\n" });
  project.write({ "ab.txt": "staged\n" }).git("add", "ab.txt");
  await commit(project.write({ "ab.txt": "draft\n" }));
  expect(project.git("show", "--format=", "--name-only")).toBe(`${FILE}\nsrc/floors.ts`);
  expect([project.git("show", ":ab.txt"), status(project)]).toEqual(["staged", "MM ab.txt"]);
});

test.each([
  ["a draft", TEXT, `${TEXT}draft\n`],
  ["a staged change", `${TEXT}staged\n`, `${TEXT}staged\n`],
  ["a change that only the index has", `${TEXT}staged\n`, TEXT],
  ["a draft beside an earlier run's stamp", TEXT, "zip 1.5.0\n\nend\ndraft\n"],
])("%s in a stamped file is refused, and nothing is lost", async (_what, staged, saved) => {
  const project = bumped();
  project.write({ [FILE]: staged }).git("add", "--all");
  const state = () => [
    snapshot(project),
    project.git("rev-parse", "HEAD"),
    project.git("ls-files", "--stage"),
  ];
  project.write({ [FILE]: saved });
  const before = state();
  await expect(commit(project)).rejects.toMatchObject({
    file: FILE,
    message: expect.stringContaining("uncommitted changes"),
  });
  expect(state()).toEqual(before);
});

test("a hook sees the user's own git, and its refusal leaves nothing to clean up", async () => {
  const project = hook(bumped(), `echo Checking.; ! git diff --cached --name-only -- '*.ts' | grep .`);
  await expect(commit(project)).rejects.toThrow(/Checking.\nsrc\/floors.ts\nNothing was changed/);
  expect(status(project)).toBe("");
});

test("a hook that drops a stamp from the commit fails the cut", async () => {
  const project = hook(bumped(), "git reset --quiet HEAD -- src");
  await expect(commit(project)).rejects.toThrow(/^src\/floors.ts: a git hook kept/);
});

test.each([
  ["every file", {}],
  ["all but the table", table({ zip: "next" })],
])("after a kill that left %s stamped, it commits them all", async (_what, unwritten) => {
  const project = bumped();
  await cut({ cwd: project.dir });
  expect((await commit(project.write(unwritten), { ifBumped: true })).summary).toMatch(/committed/);
  expect([status(project), project.git("grep", "--count", "1.5.0", "HEAD", "src", "*.txt")]).toEqual([
    "",
    `HEAD:${FILE}:1\nHEAD:src/floors.ts:1`,
  ]);
});

test.skipIf(IS_WINDOWS)("a table behind a symlink is committed", async () => {
  const project = pending({
    "src/floors.ts": null,
    "real/pins.json": { zip: { since: "next", keyword: "zip" } },
  });
  symlinkSync("real/pins.json", project.path("floors.json"));
  await commit(bump(project, "1.5.0", "zip").commit("chore: bump"));
  expect([status(project), project.git("show", "HEAD:real/pins.json")]).toEqual([
    "",
    expect.stringContaining("1.5.0"),
  ]);
});

test("with --if-bumped, a bump that is not committed is refused before anything is written", async () => {
  const project = bump(pending(), "1.5.0", "zip");
  const before = snapshot(project);
  await expect(commit(project, { ifBumped: true })).rejects.toThrow(
    /^package.json: the bump to 1.5.0 is not committed/,
  );
  expect(snapshot(project)).toEqual(before);
});
