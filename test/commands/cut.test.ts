import { chmodSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check, cut, repin } from "../../src/tooling.js";
import {
  bump,
  clone,
  folder,
  IS_WINDOWS,
  json,
  packageJson,
  release,
  released,
  repository,
  snapshot,
  table,
  verdicts,
} from "../helpers.js";

const HELD = { since: "next", keyword: "later", hold: "behind a flag" };

test.each(["1.5.1", "1.6.0", "2.0.0", "1.6.0-rc.1"])(
  "a cut of %s moves every pending pin and no other",
  async (version) => {
    const project = release(released(table({ old: "1.5.0" })), "1.5.0", "old");
    project.commit("feat: more", table({ old: "1.5.0", zip: "next", tar: "1.6.0", later: HELD }));
    const report = await cut(bump(project, version, "zip and tar"));
    expect(report).toMatchObject({ ok: true, release: version });
    expect(snapshot(project)).toMatchObject(table({ old: "1.5.0", zip: version, tar: version, later: HELD }));
    expect((await check(project)).ok).toBe(true);
    project.commit("chore: release").git("tag", `v${version}`);
    expect((await check(project)).ok).toBe(true);
  },
);

test("a first release claims the pins that were pending against package.json", async () => {
  const project = repository({ ...packageJson("0.0.0"), ...table({ zip: "next", tar: "0.1.0" }) });
  await cut(bump(project, "1.0.0", "zip and tar"));
  expect(snapshot(project)).toMatchObject(table({ zip: "1.0.0", tar: "1.0.0" }));
});

test("a pin on a prerelease stays there when the stable release is cut", async () => {
  const project = release(released(table({ zip: "1.5.0-rc.1" })), "1.5.0-rc.1", "zip");
  expect(await cut(bump(project, "1.5.0"))).toMatchObject({ ok: true, changes: [] });
});

test("a pin that already names the version is claimed, so its keyword is needed", async () => {
  const project = bump(released(table({ zip: "1.4.1" })), "1.4.1");
  expect(verdicts(await cut(project))).toEqual(["keyword-missing zip"]);
});

test("an exempt floor needs no word in the notes", async () => {
  const project = bump(released(table({ zip: { since: "next", exempt: "a chore" } })), "1.5.0");
  expect((await cut(project)).changes).toMatchObject([{ to: "1.5.0" }]);
});

test("a patch below the newest release can be cut where nothing is pending", async () => {
  const project = release(released(table({ zip: "1.5.0" })), "1.5.0", "zip");
  expect(await cut({ cwd: project.dir, release: "1.5.1", notes: "" })).toMatchObject({ ok: true });
  release(project, "1.6.0");
  expect(await cut({ cwd: project.dir, release: "1.5.1", notes: "" })).toMatchObject({
    ok: true,
    changes: [],
  });
});

test.each([
  ["floors.json", `{ "zip": { "since": 1.5, "keyword": "zip" } }`, `"since": "2.0.0"`],
  ["floors.yaml", "zip: { since: 1.5, keyword: zip }", "since: 2.0.0,"],
])("a bare number in %s becomes a string", async (file, text, after) => {
  const project = folder({ [file]: text, ...packageJson("1.4.0") });
  await cut({ cwd: project.dir, release: "2.0.0", notes: "zip" });
  expect(project.read(file)).toContain(after);
});

test("a leading v is kept", async () => {
  const project = bump(released(table({ zip: "v1.5.0" })), "1.4.1", "zip");
  expect((await cut(project)).changes).toEqual([
    { file: "src/floors.ts", line: 2, from: "v1.5.0", to: "v1.4.1" },
  ]);
});

describe("a refused cut writes nothing", () => {
  const evidence = { file: "zip.ts" };
  test.each([
    [
      "the notes lack one keyword",
      { zip: "next", tar: "next" },
      "zip",
      {},
      "keyword-missing tar",
      /notes do not mention "tar"/,
    ],
    [
      "there are no notes",
      { zip: "next" },
      undefined,
      {},
      "keyword-missing zip",
      /no notes in which to look/,
    ],
    [
      "only the notes handed over have the word",
      { zip: "next" },
      "Upkeep.",
      { notes: "zip" },
      "keyword-missing zip",
      /which the guard will read/,
    ],
    [
      "the changelog would not list it",
      { zip: { since: "next", exempt: "a chore" } },
      undefined,
      {},
      "never-released zip",
      /does not list that release/,
    ],
    [
      "another pin is red",
      { zip: "next", tar: "1.9.0" },
      "zip tar",
      {},
      "not-next-minor tar 1.5.0",
      /not released/,
    ],
    [
      "the evidence is not in the tree",
      { zip: { since: "next", keyword: "zip", evidence } },
      "zip",
      {},
      "not-in-release zip",
      /does not show the evidence/,
    ],
    [
      "a higher release on its own line lacks it",
      { zip: "next" },
      undefined,
      { release: "1.2.0", notes: "zip" },
      "not-in-release zip",
      /higher release 1\.4\.0/,
    ],
  ])("%s", async (_why, floors, section, options, verdict, message) => {
    const project = released(table(floors));
    if (section) bump(project, "1.5.0", section);
    const before = snapshot(project);
    const report = await cut({ cwd: project.dir, release: "1.5.0", ...options });
    expect(verdicts(report)).toEqual([verdict]);
    expect(report.findings[0].message).toMatch(message);
    expect(report.floors.filter(({ status }) => status === "broken").map(({ name }) => name)).toEqual([
      report.findings[0].floor,
    ]);
    expect(snapshot(project)).toEqual(before);
  });
});

test("a cut is refused when it would take the evidence of a released floor away", async () => {
  const floors = table({ zip: { since: "1.5.0", keyword: "zip", evidence: { file: "zip.ts" } } });
  const project = release(released({ ...floors, "zip.ts": "" }), "1.5.0", "zip").commit("refactor: move", {
    "zip.ts": null,
  });
  for (const { notices, summary } of [await check(project), await repin(project)]) {
    expect(notices).toEqual([expect.stringMatching(/a cut would be refused/)]);
    expect(summary).toContain("No pin is wrong");
  }
  expect(verdicts(await cut(bump(project, "1.6.0")))).toEqual(["not-in-release zip"]);
});

test.skipIf(IS_WINDOWS).each(["dist/zip.js", "link.js", "linked/zip.js"])(
  "evidence in %s, which no tag would show, stops the cut",
  async (file) => {
    const floors = table({ zip: { since: "next", keyword: "zip", evidence: { file, text: "unzip" } } });
    const project = released({
      ...floors,
      ".gitignore": "dist\n",
      "dist/zip.js": "unzip",
      "lib/zip.js": "unzip",
    });
    symlinkSync("lib/zip.js", project.path("link.js"));
    symlinkSync("lib", project.path("linked"));
    expect(verdicts(await cut(bump(project.commit("chore: link"), "1.5.0", "zip")))).toEqual([
      "not-in-release zip",
    ]);
  },
);

test("a pending floor that already shipped is not stamped with a later version", async () => {
  const project = bump(release(released(table({ zip: "next" })), "1.4.1"), "1.5.0", "zip");
  expect(verdicts(await cut(project))).toEqual(["shipped-earlier zip 1.4.1"]);
});

test("a floor that first shipped in a prerelease is not stamped with a later one", async () => {
  const project = bump(release(released(table({ zip: "next" })), "1.5.0-rc.1", "zip"), "1.5.0-rc.2", "zip");
  const report = await cut(project);
  expect(verdicts(report)).toEqual(["shipped-earlier zip 1.5.0-rc.1"]);
  expect(report.findings[0].fix).toBe("release-floors repin zip --to 1.5.0-rc.1");
});

test("with no bump and no --release, no release is being cut", async () => {
  const project = released(table({ zip: "next" }));
  await expect(cut(project)).rejects.toThrow(/No release is being cut.*same as in HEAD/);
  await expect(cut({ cwd: project.dir, release: "soon" })).rejects.toThrow(/--release needs a version/);
  expect(await cut({ cwd: project.dir, ifBumped: true })).toMatchObject({ ok: true, changes: [] });
});

test("--if-bumped says which floors it leaves pending, and why", async () => {
  const project = released(table({ zip: "next", later: HELD }));
  const notices = async (files) => (await cut({ cwd: project.write(files).dir, ifBumped: true })).notices;
  expect(await notices({})).toEqual([expect.stringMatching(/^Left pending: zip\. .*same as in HEAD/)]);
  expect(await notices(packageJson("1.5.0-dev"))).toEqual([
    expect.stringMatching(/zip\. .*development version/),
  ]);
  expect(await notices(packageJson("1.3.0"))).toEqual([expect.stringMatching(/zip\. .*already tagged/)]);
  expect(await notices({ "package.json": null })).toEqual([expect.stringMatching(/zip\. .*no version file/)]);
  expect(await notices(table({ later: HELD }))).toEqual([]);
});

test("--dry-run prints the plan that the real run carries out", () => {
  const project = released({ ...table({ zip: "next" }), "notes.md": "Reads zip.\n" });
  const args = ["--apply", "--release", "v1.5.0", "--notes-file", "notes.md"];
  const planned = json(project, [...args, "--dry-run"]);
  expect(project.git("status", "--porcelain")).toBe("");
  expect(planned.changes).toEqual([{ file: "src/floors.ts", line: 2, from: "next", to: "1.5.0" }]);
  expect(json(project, args)).toEqual(planned);
  expect(snapshot(project)).toMatchObject(table({ zip: "1.5.0" }));
});

test("older releases in a notes file do not count", async () => {
  const project = released({
    ...table({ zip: "next" }),
    "notes.md": "## 1.5.0\n\nUpkeep.\n\n## 1.4.0\n\nzip\n",
  });
  expect((await cut({ cwd: project.dir, release: "1.5.0", notesFile: "notes.md" })).ok).toBe(false);
});

test.skipIf(IS_WINDOWS)("the file's mode and a symlink to it survive", async () => {
  const project = folder({ "real/pins.json": { zip: { since: "next", keyword: "zip" } } });
  chmodSync(project.path("real/pins.json"), 0o775);
  symlinkSync("real/pins.json", project.path("floors.json"));
  await cut({ cwd: project.init().commit("chore: start").dir, release: "1.0.0", notes: "zip" });
  expect(project.read("real/pins.json")).toContain("1.0.0");
  expect(lstatSync(project.path("floors.json")).isSymbolicLink()).toBe(true);
  expect(statSync(project.path("real/pins.json")).mode & 0o777).toBe(0o775);
});

describe("the cut refuses what it cannot see", () => {
  test("a shallow clone, when there is something to stamp", async () => {
    const project = bump(clone(released(table({ zip: "next" })), "--depth=1"), "1.5.0", "zip");
    await expect(cut(project)).rejects.toThrow(/shallow clone.*git fetch --unshallow/);
    expect((await cut(project.write(table()))).ok).toBe(true);
  });

  test("an unmerged file", async () => {
    const project = released({ ...table({ zip: "next" }), "a.md": "one\n" });
    project.git("switch", "--create", "side");
    project.commit("docs: two", { "a.md": "two\n" }).git("switch", "main");
    project.commit("docs: three", { "a.md": "three\n" }).run("git", ["merge", "side"]);
    await expect(cut(bump(project, "1.5.0", "zip"))).rejects.toThrow(/^a\.md: .*merge conflict/);
  });

  test("untracked evidence", async () => {
    const project = released(table({ zip: { since: "next", keyword: "zip", evidence: { file: "lib" } } }));
    bump(project, "1.5.0", "zip").write({ "lib/zip.ts": "" });
    expect((await cut(project)).findings).toMatchObject([{ code: "untracked-file", fix: "git add -- lib" }]);
    project.git("add", "lib");
    expect((await cut(project)).ok).toBe(true);
  });
});

describe("between a cut and its tag", () => {
  function bare() {
    const project = repository(table());
    project.git("tag", "v1.4.0");
    return project.commit("feat: zip", table({ zip: "next" }));
  }

  test.each(["2.0.0", "1.4.1"])(
    "with no version file, repin leaves the stamp %s and still mends a guess",
    async (release) => {
      const project = bare();
      await cut({ cwd: project.dir, release, notes: "zip" });
      expect(await repin(project)).toMatchObject({ ok: true, changes: [] });
      project.commit("chore: release").commit("feat: tar", table({ zip: release, tar: release }));
      expect((await repin(project)).changes).toMatchObject([{ line: 3, to: "1.5.0" }]);
    },
  );

  test("so does a stamp that was made while the version is still a snapshot", async () => {
    const pom = "<project><artifactId>acme</artifactId><version>1.5-SNAPSHOT</version></project>";
    const project = repository({
      ...table(),
      "pom.xml": pom,
      "CHANGELOG.md": "## 2.0 (unreleased)\n\nzip\n\n## 1.4\n",
    });
    project.git("tag", "acme-1.4");
    await cut({ cwd: project.commit("feat: zip", table({ zip: "next" })).dir, release: "2.0" });
    expect(await repin(project.commit("chore: stamp"))).toMatchObject({
      ok: true,
      floors: [{ since: "2.0" }],
    });
  });

  test("a second cut at another version moves the first one's stamps, and no others", async () => {
    const project = release(released(table({ old: "1.5.0" })), "1.5.0", "old");
    project.commit("feat: zip", table({ old: "1.5.0", zip: "next" }));
    for (const version of ["1.5.1", "2.0.0", "1.6.0"]) {
      project.git("checkout", "CHANGELOG.md");
      expect((await cut(bump(project, version, "zip"))).findings).toEqual([]);
      expect(snapshot(project)).toMatchObject(table({ old: "1.5.0", zip: version }));
    }
  });
});

test("a snapshot passes, and stamps no pin", async () => {
  const project = bump(released(table({ zip: "next" })), "0.0.0-canary-20260101", "Upkeep.");
  for (const release of [undefined, "0.0.0-canary-20260101"])
    expect(await cut({ cwd: project.dir, release })).toMatchObject({ ok: true, changes: [] });
});

test("a pattern that matches its own stamp is an error in the config, for every command", async () => {
  const placeholders = [{ pattern: String.raw`(?<=@since )\S+`, files: "*.java" }];
  const project = released({ "release-floors.json": { placeholders }, "A.java": "/** @since TODO */\n" });
  for (const command of [check, repin, cut])
    await expect(command(bump(project, "1.5.0"))).rejects.toThrow(/^release-floors.json:.*its own stamp/);
  expect(project.read("A.java")).toContain("TODO");
});
