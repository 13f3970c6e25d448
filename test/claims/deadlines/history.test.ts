import { expect, test } from "vitest";
import { audit, check, cut } from "../../../src/tooling.js";
import { bump, packageJson, release, repository, table } from "../../helpers.js";

const promising = (name, version = "2.0") =>
  `// ${name} will be removed in ${version}.\nfunction ${name}() {}\n`;
const places = ({ findings }) => findings.map(({ code, file, line }) => `${code} ${file}:${line}`);

/** 2.0.0 went out with these files. */
const broken = (files) => release(release(repository(files), "1.9.0"), "2.0.0");

test("a promise is followed through a move and a rewording, and one that came later is unjudged", async () => {
  const project = broken({
    "lib/zip.js": promising("zip"),
    "lib/tar.js": promising("tar"),
    "lib/rar.js": promising("rar"),
    "test/a.js": promising("a"),
    "docs/a.js": promising("a"),
  });
  project.git("rm", "-q", "lib/zip.js");
  project.commit("refactor: move", {
    "src/zip.ts": promising("zip"),
    "lib/tar.js": "// TODO: remove in 2.0\n",
    "lib/rar.js": promising("rar") + promising("gzip") + promising("xz", "3.0"),
  });
  const report = await audit({ cwd: project.dir, deadlines: true, unjudged: true });
  expect(places(report)).toEqual(
    ["lib/rar.js:1", "lib/tar.js:1", "src/zip.ts:1"].map((at) => `removal-overdue ${at}`),
  );
  expect(report.summary).toContain(
    "5 promised removals in 3 source files: 3 overdue, 1 not due, 1 unjudged.",
  );
  expect(report.notices).toEqual([expect.stringMatching(/rar\.js:3: .* 2\.0\.0 did not have it yet/)]);
});

test("audit only counts them unless it is asked, and keeps to its scope", async () => {
  const project = broken({ "a.js": promising("a"), "b.js": promising("b") });
  const run = (options = {}) => audit({ cwd: project.dir, ...options });
  await expect(run()).rejects.toThrow(/no annotation[^]*2 promised removals/);
  project.commit("docs: date c", { "c.js": "/** @since 2.1.0 */\nfunction c() {}\n" });
  expect(await run()).toMatchObject({ ok: true, notices: [expect.stringContaining("2 promised removals")] });

  expect(places(await run({ deadlines: true, paths: ["b.js"] }))).toEqual(["removal-overdue b.js:1"]);
  expect(await run({ deadlines: true, base: "HEAD" })).toMatchObject({ ok: true, notices: [] });
  project.write({ "a.js": promising("a").replace(".\n", "!\n") }).git("add", "a.js");
  project.write({ "a.js": "" });
  expect(places(await run({ deadlines: true, staged: true }))).toEqual(["removal-overdue a.js:1"]);

  project.write({ "release-floors.json": { deadlines: false } });
  expect((await run()).notices).toEqual([]);
});

test("source with no promise passes, and no source at all is an error", async () => {
  const { dir } = broken({ "a.js": "function a() {}\n", "README.md": "It will be removed in 2.0.\n" });
  expect(await audit({ cwd: dir, deadlines: true })).toMatchObject({ ok: true });
  await expect(audit({ cwd: dir, deadlines: true, paths: ["README.md"] })).rejects.toThrow("no source file");
});

test("the key alone gives the guard and the cut something to check", async () => {
  const project = release(
    repository({ "release-floors.json": { deadlines: true }, "a.js": promising("a") }),
    "1.9.0",
  );
  expect((await check({ cwd: project.dir })).summary).toContain("All holds: 1 promised removal.");
  expect(places(await cut({ cwd: bump(project, "2.0.0").dir }))).toEqual(["removal-overdue a.js:1"]);
  project.commit("chore: release 2.0.0").git("tag", "v2.0.0");
  expect(places(await check({ cwd: project.dir }))).toEqual(["removal-overdue a.js:1"]);
  expect((await cut({ cwd: bump(project, "2.0.1").dir })).summary).toBe("Nothing to stamp for 2.0.1.");
});

test("each package of a workspace is held to its own releases", async () => {
  const project = repository({
    ...packageJson("0.0.0", { workspaces: ["packages/*"] }),
    "release-floors.json": { packages: { deadlines: true } },
    "packages/zip/package.json": { name: "zip", version: "2.0.0" },
    "packages/zip/a.js": promising("a"),
    "packages/tar/package.json": { name: "tar", version: "1.0.0" },
    "packages/tar/a.js": promising("a"),
  });
  for (const tag of ["zip@2.0.0", "tar@1.0.0"]) project.git("tag", tag);
  for (const command of [check, audit])
    expect(places(await command({ cwd: project.dir }))).toEqual(["removal-overdue packages/zip/a.js:1"]);
});

test("a row's removeBy is no promise in the source", async () => {
  const row = { since: "1.9.0", exempt: "old", removeBy: "2.0.0" };
  const project = release(repository({ ...table({ zip: row }), "a.js": promising("a", "3.0") }), "1.9.0");
  release(project, "2.0.0", "Upkeep.", table({ zip: { ...row, removed: "2.0.0" } }));
  expect(places(await audit({ cwd: project.dir, deadlines: true }))).toEqual([]);
  expect(places(await check(project.write({ "release-floors.json": { deadlines: true } })))).toEqual([]);
});
