import { describe, expect, test } from "vitest";
import { CLI } from "../../../../scripts/lib/scratch.mjs";
import { check, cut, repin } from "../../../../src/tooling.js";
import { bump, clone, release, repository, snapshot, verdicts } from "../../../helpers.js";

const config = (rule = {}) => ({
  "release-floors.json": { placeholders: [{ token: "REPLACEME", files: "api/**", ...rule }] },
});
const inApi = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`api/${name}`, text]));
const start = (rule?) => release(repository({ ...config(rule), "api/index.md": "# API\n" }), "1.0.0");

/** The first files go out unstamped in 1.1.0, and each of the others is one commit after it. */
function history(shipped, ...later) {
  const project = release(start(), "1.1.0", "Work.", inApi(shipped));
  for (const files of later) project.commit("chore: edit", inApi(files));
  return project;
}

async function dates(project) {
  const { findings, notices } = await check(project);
  const asked = notices
    .filter((notice) => notice.includes("cannot tell"))
    .map((notice) => `${notice.split(": ")[0]} ?`);
  return [...findings.map(({ file, line, expected }) => `${file}:${line} ${expected ?? "?"}`), ...asked].map(
    (text) => text.slice(4),
  );
}

const method = (name, note = "REPLACEME", about = "") =>
  `/**${about}\n * @since ${note}\n */\nvoid ${name}() {\n  run();\n}\n`;
const section = (name, note = "Added in REPLACEME.") => `## ${name}\n\n${note}\n\n`;
const change = (number) => `  - version: REPLACEME\n    pr-url: pull/${number}\n`;
const nodeApi = (...changes) => `### fs.zip()\n<!-- YAML\nchanges:\n${changes.map(change).join("")}-->\n`;

test.each([
  [
    "reworded",
    { "a.md": section("zip") },
    { "a.md": section("zip", "This is available since REPLACEME.") },
    "a.md:3",
  ],
  [
    "reworded on a line of its own",
    { "a.md": "Zip import was added in REPLACEME.\n" },
    { "a.md": "Since REPLACEME you can import a zip archive.\n" },
    "a.md:1",
  ],
  [
    "given a remark",
    { "A.java": method("zip") },
    { "A.java": method("zip", "REPLACEME (in beta)") },
    "A.java:2",
  ],
  ["under a longer heading", { "a.md": section("zip") }, { "a.md": section("Zip archives") }, "a.md:3"],
  [
    "on a method with a new signature",
    { "A.java": method("zip") },
    { "A.java": method("zip").replace("()", "(int level)") },
    "A.java:2",
  ],
  [
    "on a renamed method",
    { "A.java": method("zip", "REPLACEME", " Packs.") },
    { "A.java": method("pack", "REPLACEME", " Packs.") },
    "A.java:2",
  ],
  [
    "moved with its method",
    { "A.java": method("zip") + method("old", "1.0.0") },
    { "A.java": method("old", "1.0.0"), "B.java": method("tar") + method("zip") },
    "B.java:8",
  ],
  [
    "moved alone",
    { "a.md": "# A\n\n- zip import (REPLACEME)\n" },
    { "a.md": "# A\n", "b.md": "# B\n\n- zip import (REPLACEME)\n" },
    "b.md:3",
  ],
  [
    "moved and reworded",
    { "a.md": section("zip") },
    { "a.md": null, "b.md": section("zip", "New in REPLACEME!") },
    "b.md:3",
  ],
  [
    "given CRLF and a BOM",
    { "a.md": section("zip") },
    { "a.md": `\uFEFF${section("zip").replaceAll("\n", "\r\n")}` },
    "a.md:3",
  ],
  [
    "beside a new one above it",
    { "A.java": method("zip") },
    { "A.java": method("tar") + method("zip") },
    "A.java:8",
  ],
  [
    "beside a new one below it",
    { "a.md": section("zip") + section("z", "End.") },
    { "a.md": section("zip") + section("tar") + section("z", "End.") },
    "a.md:3",
  ],
  ["beside a new entry of its list", { "a.md": nodeApi(1) }, { "a.md": nodeApi(2, 1) }, "a.md:6"],
  ["copied", { "a.md": section("zip") }, { "b.md": section("zip") }, "a.md:3"],
  ...["REPLACME", "REPALCEME", "replaceme", "REPLACE_ME", "REPLCAME", "TBD"].map((typo) => [
    `corrected from ${typo}`,
    { "a.md": section("zip", `Added in ${typo}.`) },
    { "a.md": section("zip") },
    "a.md:3",
  ]),
  [
    "corrected and moved",
    { "A.java": method("zip", "REPLACME") },
    { "A.java": null, "B.java": method("zip") },
    "B.java:2",
  ],
])("a shipped placeholder keeps its age when it is %s", async (_how, shipped, later, place) => {
  expect(await dates(history(shipped, later))).toEqual([`${place as string} 1.1.0`]);
});

test.each([
  [
    "the old one was stamped",
    [{ "a.md": "Added in REPLACEME.\n" }, { "a.md": "Added in 1.1.0.\nAdded in REPLACEME.\n" }],
  ],
  [
    "the old one was stamped on the same method",
    [{ "A.php": method("zip") }, { "A.php": method("zip", "1.1.0\n * @since REPLACEME Takes a level.") }],
  ],
  [
    "the old one went with its method",
    [{ "A.java": method("zip") }, { "A.java": "", "B.java": method("tar") }],
  ],
  [
    "it took the old one's place a commit later",
    [{ "a.md": section("zip") }, { "a.md": "" }, { "a.md": section("tar") }],
  ],
  [
    "it replaces a version",
    [{ "a.yml": "Zip:\n  VersionChanged: '1.0.0'\n" }, { "a.yml": "Zip:\n  VersionChanged: REPLACEME\n" }],
  ],
  [
    "it replaces the old one's stamp",
    ["REPLACEME", "1.1.0", "REPLACEME"].map((value) => ({ "a.yml": `Zip:\n  VersionChanged: ${value}\n` })),
  ],
])("a placeholder that looks like an old one is new when %s", async (_when, [shipped, ...later]) => {
  expect(await dates(history(shipped, ...later))).toEqual([]);
});

test("edits that add up to another text are followed commit by commit", async () => {
  const project = history(
    { "A.java": method("zip", "REPLACEME", " Packs.") },
    { "A.java": method("pack", "REPLACEME", " Packs.") },
    { "A.java": method("pack", "REPLACEME", " Makes an archive.") },
    { "A.java": null, "B.java": method("pack", "REPLACEME", " Makes an archive.") },
  );
  expect(await dates(project)).toEqual(["B.java:2 1.1.0"]);
});

test("a misspelling is followed through every release that had it, and a move that is not committed", async () => {
  const project = release(
    history({ "a.md": section("zip", "Since REPLACME") }),
    "1.2.0",
    "More.",
    inApi({ "a.md": `# A\n${section("zip", "Since REPLACME")}` }),
  );
  expect(
    await dates(project.write(inApi({ "a.md": null, "b.md": section("zip", "Since REPLACEME") }))),
  ).toEqual(["b.md:3 1.1.0"]);
});

describe("where history cannot tell", () => {
  const swapped = () =>
    history({ "a.md": "- zip import (REPLACEME)\n" }, { "a.md": "- tar import (REPLACEME)\n" });

  test("the guard proves nothing, the cut is refused and nothing is written", async () => {
    const project = swapped();
    expect(await check(project)).toMatchObject({ ok: true, proven: false });
    expect(await dates(project)).toEqual(["a.md:1 ?"]);
    expect((await repin(project)).changes).toEqual([]);
    const before = snapshot(bump(project, "1.2.0"));
    expect(verdicts(await cut({ cwd: project.dir }))).toEqual(["placeholder-shipped"]);
    expect(snapshot(project)).toEqual(before);
  });

  test("between two releases, it is red with no expected value", async () => {
    const project = release(swapped(), "1.2.0");
    expect(await repin(project)).toMatchObject({
      ok: false,
      changes: [],
      findings: [{ message: expect.stringContaining("1.1.0 or 1.2.0") }],
    });
  });

  test("a stamp that turned back into the token is not stamped anew", async () => {
    expect(await dates(history({ "A.java": method("zip", "1.1.0") }, { "A.java": method("zip") }))).toEqual([
      "A.java:2 ?",
    ]);
  });

  test("thousands that look alike are asked about within a small heap", async () => {
    const project = history({ "a.md": "REPLACEME\n".repeat(5000) }, { "a.md": "REPLACEME\n".repeat(5001) });
    const { status, stdout } = project.run(process.execPath, ["--max-old-space-size=128", CLI, "repin"]);
    expect([status, stdout.includes("cannot tell")]).toEqual([0, true]);
  });

  test("for want of a release's tag, nothing is stamped late", async () => {
    const project = release(history({ "a.md": section("zip") }), "1.2.0");
    project.git("tag", "--delete", "v1.1.0");
    expect(await dates(project)).toEqual(["a.md:3 ?"]);
  });
});

test.each(["blob:none", "tree:0"])("a clone with --filter=%s stays red", async (filter) => {
  const project = release(
    history({ "a.md": section("zip") }, { "a.md": null, "deep/b.md": section("zip") }),
    "1.2.0",
  );
  expect(
    await dates(clone(project.commit("docs: more", inApi({ "c.md": "More." })), `--filter=${filter}`)),
  ).toEqual(["deep/b.md:3 1.1.0"]);
});

describe("a placeholder that was in a prerelease", () => {
  const beta = () => release(start(), "1.1.0-beta.1", "Zip.", inApi({ "a.md": section("zip") }));

  test("belongs to that version, and no other cut takes it", async () => {
    const project = beta();
    expect(await dates(project)).toEqual(["a.md:3 1.1.0"]);
    expect(verdicts(await cut({ cwd: project.dir, release: "1.2.0", notes: "" }))).toEqual([
      "placeholder-shipped 1.1.0",
    ]);
    expect((await cut({ cwd: bump(project, "1.1.0").dir })).changes).toMatchObject([{ to: "1.1.0" }]);
  });

  test("belongs to the next stable release, once that version was skipped", async () => {
    expect(await dates(release(beta(), "2.0.0"))).toEqual(["a.md:3 2.0.0"]);
  });
});

describe("a release that is not tagged yet", () => {
  test("still dates its placeholders once the next one is bumped", async () => {
    const project = bump(start(), "1.1.0").commit("chore: release", inApi({ "a.md": section("zip") }));
    bump(project.commit("feat: tar", inApi({ "b.md": section("tar") })), "1.2.0");
    expect(verdicts(await check(project))).toEqual(["placeholder-shipped 1.1.0", "unstamped 1.2.0"]);
  });

  test("makes its placeholders unstamped, in the work tree too", async () => {
    const project = bump(start().commit("feat: zip", inApi({ "a.md": section("zip") })), "1.1.0");
    expect(verdicts(await check(project))).toEqual(["unstamped 1.1.0"]);
    expect(verdicts(await check(project.commit("chore: release")))).toEqual(["unstamped 1.1.0"]);
  });

  test("is cut without what was merged after it", async () => {
    const project = bump(start(), "1.1.0").commit("chore: release", inApi({ "a.md": section("zip") }));
    project.commit("feat: tar", inApi({ "a.md": section("tar") + section("zip") }));
    expect((await cut({ cwd: project.dir, ifBumped: true })).ok).toBe(true);
    expect(project.read("api/a.md")).toBe(section("tar") + section("zip", "Added in 1.1.0."));
  });
});

describe("on release lines", () => {
  const [zip, tar] = [inApi({ "zip.md": section("zip") }), inApi({ "tar.md": section("tar") })];
  function onBranch(project, from, version, files = {}) {
    project.git("switch", "--create", `release-${version}`, from);
    release(project, version, "Work.", files).git("switch", "main");
    return project;
  }

  test("a maintenance release that picked a placeholder does not date main's copy", async () => {
    const project = onBranch(release(start(), "2.0.0").commit("feat: zip", zip), "v1.0.0", "1.1.0", zip);
    expect(await dates(onBranch(project, "v2.0.0", "2.0.1", zip))).toEqual([]);
    expect(await dates(release(project, "2.1.0"))).toEqual(["zip.md:3 2.1.0"]);
  });

  test("an old line stamps its own version on what main shipped first", async () => {
    const project = start().commit("feat: tar", tar);
    project.git("branch", "1.x");
    release(project, "2.0.0", "Zip.", zip).git("switch", "1.x");
    expect(await dates(project.commit("feat: zip", zip))).toEqual([]);
    expect((await cut({ cwd: bump(project, "1.1.0").dir })).changes).toMatchObject([
      { to: "1.1.0" },
      { to: "1.1.0" },
    ]);
  });

  test("releases on branches that are never merged date what they had, stamped or picked", async () => {
    const project = onBranch(
      start().commit("feat: zip", zip),
      "main",
      "1.1.0",
      inApi({ "zip.md": section("zip", "Added in 1.1.0.") }),
    );
    project
      .commit("chore: work")
      .commit("feat: tar", tar)
      .commit("feat: rar", inApi({ "rar.md": section("rar") }));
    onBranch(project, "main~2", "1.2.0", inApi({ "tar.md": section("tar", "Added in 1.2.0.") }));
    expect(await dates(project)).toEqual(["tar.md:3 1.2.0", "zip.md:3 1.1.0"]);
  });
});

describe("a cut moves the stamps", () => {
  const page = (stamp, typed = "1.1.0") =>
    `${section("zip", `Added in ${stamp}.`)}Needs lib ${typed}, and acme-${stamp}-linux.tgz.\n`;
  const cutAt = async (project, version) => {
    expect((await cut({ cwd: project.dir, release: version, notes: "" })).findings).toEqual([]);
    return project.read("api/a.md");
  };
  const pending = (rule?) => start(rule).commit("feat: zip", inApi({ "a.md": page("REPLACEME") }));

  test("of a prerelease whose version is skipped, and only them", async () => {
    const project = pending();
    await cutAt(project, "1.1.0-beta.0");
    release(project, "1.1.0-beta.0").commit(
      "docs: more",
      inApi({ "b.md": section("tar", "Added in 1.1.0."), "a.md": `# A\n${page("1.1.0")}` }),
    );
    expect(await cutAt(project, "2.0.0-beta.0")).toBe(`# A\n${page("1.1.0")}`);
    release(project, "2.0.0-beta.0");
    for (const version of ["2.0.0", "3.0.0", "1.1.0"])
      expect(await cutAt(project, version)).toBe(`# A\n${page(version)}`);
    expect(project.read("api/b.md")).toBe(section("tar", "Added in 1.1.0."));
  });

  test.each([
    [undefined, ["1.1.0", "1.1.0"], ["2.0.0", "2.0.0"]],
    ["{short}", ["1.0.1", "1.0.1"], ["1.1.0", "1.1"]],
    ["{major}.{minor}", ["1.0.1", "1.0"], ["2.0.0", "2.0"]],
    ["v{version}", ["1.1.0-rc.1", "v1.1.0-rc.1"], ["1.1.0", "v1.1.0"]],
  ])("of an earlier cut that is not committed, in the format %s", async (format, ...cuts) => {
    const project = pending({ format });
    for (const [version, stamp] of cuts) expect(await cutAt(project, version)).toBe(page(stamp));
  });

  test("but not what repin wrote, nor an old version that someone typed", async () => {
    const project = release(pending({ format: "{major}.{minor}" }), "1.1.0");
    await repin(project.commit("docs: tar", inApi({ "b.md": section("tar") })));
    expect(await cutAt(project.write(inApi({ "b.md": section("tar", "Added in 1.0.") })), "2.0.0")).toBe(
      page("1.1"),
    );
    expect(project.read("api/b.md")).toBe(section("tar", "Added in 1.0."));
  });
});
