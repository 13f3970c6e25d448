import { readFileSync, chmodSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CLI } from "../../scripts/lib/scratch.mjs";
import { add, audit, since } from "../../src/tooling.js";
import { history, js, outcome } from "../claims/annotations/history.js";
import {
  clone,
  folder,
  IS_WINDOWS,
  json,
  packageJson,
  release,
  repository,
  snapshot,
  table,
} from "../helpers.js";

/** These files first ship in 1.10.0. */
const shipped = (files) => history({ "1.7.0": {}, "1.8.0": {}, "1.9.0": {}, "1.10.0": files });
const wrong = (name = "unzip") => js({ [name]: "1.9" });

test("a finding shows its evidence, and the summary counts everything", () => {
  const project = shipped({
    "a.js": `${js({ unzip: "1.7", zip: "1.10", old: "0.1" })}// release-floors-ignore\n${wrong("meant")}`,
    "test/a.js": wrong(),
    "vendor/a.js": wrong(),
    "logo.png": "\0",
    "a.min.js": js({ min: "1.10" }),
    "bundle.js": `${"x;".repeat(9000)}\n${js({ bundled: "1.10" })}`,
  }).commit("chore: data", { "huge.js": wrong() + "\n".repeat(5 << 20) });
  const { status, stdout } = project.cli(["audit"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /unzip is marked as added in 1\.7, but 1\.7\.0 does not have it\. It first shipped in 1\.10\.0\./,
  );
  expect(stdout).toMatch(
    /1\.7\.0 +lacks it +← the annotation\n +⋮\n +1\.9\.0 +lacks it\n +1\.10\.0 +carries it +← expected/,
  );
  expect(stdout).toContain("Fix: release-floors audit a.js --fix");
  expect(stdout).toContain("3 annotations: 1 proven, 1 wrong, 1 unjudged.");
  expect(stdout).toContain(
    "Skipped 1 ignored annotation; 2 test, vendored or changelog files; 4 binary, huge or minified files.",
  );
  expect(json(project, ["audit"])).toMatchObject({
    status: 1,
    newest: "1.10.0",
    proven: false,
    annotations: { total: 3, proven: 1 },
  });
});

test.each([
  ["no annotation", () => shipped({ "a.js": "" }), [], /no annotation such as @since/],
  ["only an untracked one", () => shipped({}).write({ "a.js": wrong() }), [], /no annotation/],
  ["none under a path", () => shipped({ "a.js": wrong(), "docs/b.md": "" }), ["docs"], /was found in docs\./],
  ["no tags", () => repository({ "a.js": wrong() }), [], /no release is tagged yet/],
  ["no repository", () => folder({ "a.js": wrong() }), [], /not in a git repository/],
  [
    "a shallow clone",
    () => clone(shipped({ "a.js": wrong() }), "--depth=1"),
    [],
    /git fetch --unshallow --tags/,
  ],
  ["a missing path", () => shipped({}), ["nope"], /nope: there is no such file/],
  ["an untracked path", () => shipped({}).write({ "a.js": "" }), ["a.js"], /a\.js: git does not track/],
  ["a path outside", () => shipped({}), [".."], /outside the project/],
  ["an unknown base", () => shipped({}), ["--base=--output=x"], /"--output=x" is not a commit/],
  ["--dry-run alone", () => shipped({}), ["--dry-run"], /goes with --fix/],
])("exits 2 on %s", (_name, make, args, message) => {
  expect(make().cli(["audit", ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test("paths narrow it, and may name what it would skip", async () => {
  const project = shipped({ "lib/a.js": wrong("f"), "b.js": wrong("g"), "test/c.test.js": wrong("h") });
  const files = async (...paths) =>
    (await audit({ cwd: project.dir, paths })).findings.map(({ file }) => file);
  expect([await files("."), await files("lib/"), await files("test", "b.js")]).toEqual([
    ["b.js", "lib/a.js"],
    ["lib/a.js"],
    ["b.js", "test/c.test.js"],
  ]);
});

test("--base keeps to the lines that a branch added", async () => {
  const project = shipped({ "a.js": wrong("old"), "moved.js": wrong("moved") });
  project.git("switch", "--create", "feature");
  project.git("mv", "moved.js", "here.js");
  expect(await outcome(project.commit("refactor: move"), { base: "main" })).toEqual(["0 of 0"]);
  const odd = IS_WINDOWS ? "é b.js" : 'é "b".js';
  project.commit("feat: add", { [odd]: `++ b/a.js\n${js({ g: "1.10.0" })}` });
  project.git("switch", "main");
  project.commit("fix: on main", { "a.js": "" }).git("switch", "feature");
  const { findings } = await audit({
    cwd: project.write({ "a.js": wrong("old") + js({ f: "1.10.0" }) }).dir,
    base: "main",
  });
  expect(findings.map(({ file, line }) => `${file}:${line}`)).toEqual(["a.js:3", `${odd}:2`]);
  expect(findings[0]?.fix).toBe("release-floors audit a.js --base=main --fix");
});

test("--unjudged lists what git could not decide, and why", () => {
  const project = history({
    "1.0.0": { "a.js": js({ old: "" }) },
    "1.1.0": { "a.js": js({ old: "1.1", ancient: "0.5", vague: "long ago", f: "1.1" }) },
  });
  expect(json(project, ["audit"]).notices).toEqual([]);
  expect(json(project, ["audit", "--unjudged"])).toMatchObject({
    status: 0,
    notices: [
      "a.js:1: old is marked as added in 1.1, which is unjudged: its subject is older, and already in 1.0.0.",
      expect.stringMatching(/^a.js:3: ancient .* before the first tag/),
      expect.stringMatching(/^a.js:5: vague .* not read as a version/),
    ],
  });
});

describe("--staged", () => {
  test("reads the index, and not the work tree", async () => {
    const project = shipped({ "a.js": wrong("old") });
    project.write({ "b.js": js({ f: "1.10.0" }) }).git("add", "b.js");
    project.write({ "b.js": js({ f: "1.11.0" }), "a.js": wrong("old") + js({ g: "1.10.0" }) });
    expect(await outcome(project, { staged: true })).toEqual(["not-in-release 1.11.0", "0 of 1"]);
  });

  test.skipIf(IS_WINDOWS)("in a hook, passes a first commit, and sees what commit --all adds", () => {
    const project = folder({ "a.js": js({ f: "0.1.0" }) }).init();
    const hook = `#!/bin/sh
exec "${process.execPath}" "${CLI}" audit --staged
`;
    chmodSync(project.write({ ".git/hooks/pre-commit": hook }).path(".git/hooks/pre-commit"), 0o755);
    project.commit("feat: start").git("tag", "v0.1.0");
    const { status, stderr } = project
      .write({ "a.js": js({ f: "0.1.0", g: "0.1.0" }) })
      .run("git", ["commit", "--all", "-m", "feat: g"]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("g is marked as added in 0.1.0")]);
  });
});

test("a near miss is a finding only while it is new, and release-floors-ignore-file skips a file", async () => {
  const miss = (name) => `/** @snice 1.10 */
export function ${name}() {}
`;
  const project = shipped({ "a.js": miss("f") + js({ g: "1.10" }) }).commit("feat: more", {
    "b.js": miss("h"),
    "c.js": `// release-floors-ignore-file
${js({ i: "7.1", j: "8.2" })}`,
  });
  expect((await audit(project)).findings).toMatchObject([{ code: "malformed-annotation", file: "b.js" }]);
});

test("GitHub and SARIF place a notice on its line, from the top of the repository", () => {
  const project = repository({
    "package.json": JSON.stringify({ private: true, workspaces: ["zip"] }),
    "zip/package.json": JSON.stringify({ name: "zip", version: "1.0.0" }),
  });
  project.git("tag", "zip@1.0.0");
  project.commit("feat: add", { "zip/a.js": `\n/** @deprecated since 1.7 */\n${js({ f: "" })}` });
  expect(project.cli(["audit", "--format", "github"]).stdout).toContain("::notice file=zip/a.js,line=2,");
  const [{ invocations }] = JSON.parse(project.cli(["audit", "--format", "sarif"]).stdout).runs;
  expect(invocations[0].toolExecutionNotifications[0].locations).toMatchObject([
    { physicalLocation: { artifactLocation: { uri: "zip/a.js" }, region: { startLine: 2 } } },
  ]);
});

describe("--fix", () => {
  test.each([
    ["a.js", js({ f: "v1.9" }), js({ f: "v1.10" })],
    [
      "a.js",
      `\uFEFF${js({ f: "1.9.0." }).replaceAll("\n", "\r\n")}`,
      `\uFEFF${js({ f: "1.10.0." }).replaceAll("\n", "\r\n")}`,
    ],
    ["a.js", js({ f: "TODO", g: "v1.10" }), js({ f: "v1.10", g: "v1.10" })],
    ["a.yml", "Style/Zip:\n  VersionAdded: 1.9\n", 'Style/Zip:\n  VersionAdded: "1.10"\n'],
    [
      "a.py",
      'DOC = """\noptions:\n  zip:\n    version_added: 1.9\n"""\n',
      'DOC = """\noptions:\n  zip:\n    version_added: "1.10"\n"""\n',
    ],
  ])("keeps the style of %s %j", async (file, before, after) => {
    const project = shipped({ [file]: before });
    expect((await audit({ cwd: project.dir, fix: true })).ok).toBe(true);
    expect(project.read(file)).toBe(after);
  });

  test("writes nothing in a dry run, or to a file that is not UTF-8", async () => {
    const latin1 = Buffer.from(`// caf\u00E9\n${wrong("g")}`, "latin1");
    const project = shipped({ "a.js": wrong("f"), "b.js": wrong("g") }).write({ "b.js": latin1 });
    const before = snapshot(project);
    expect((await audit({ cwd: project.dir, fix: true, dryRun: true })).changes).toEqual([
      { file: "a.js", line: 1, from: "1.9", to: "1.10" },
    ]);
    expect(snapshot(project)).toEqual(before);
    expect((await audit({ cwd: project.dir, fix: true })).findings).toMatchObject([
      { file: "b.js", fix: expect.stringMatching(/by hand/) },
    ]);
    expect(readFileSync(project.path("b.js"))).toEqual(latin1);
  });
});

test.each([
  ["little", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["big", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
])("UTF-16 with the %s end first is read as UTF-8 is, and never written", async (_end, encode) => {
  const zip = "/** @since 1.2.0 */\nexport function zip() {}\n";
  const later = `/** Adds. */\nexport function add() {}\n// TODO: remove this in 1.1.0\nconst old = 1;\n`;
  async function answers(save) {
    const project = release(repository(), "1.0.0", "Zip.", { "a.js": save("export function open() {}\n") });
    release(project, "1.1.0", "Zip.", { "a.js": save(zip + later) });
    const cwd = project.dir;
    const { findings } = await audit({ cwd, missing: true, deadlines: true });
    const added = await add({
      cwd: project.write(table()).dir,
      name: "zip",
      keyword: ["zip"],
      file: ["a.js"],
      text: ["zip()"],
    });
    const found = [await since({ cwd, name: "add" }), await since({ cwd, text: "add()" })];
    await audit({ cwd, missing: true, fix: true });
    return {
      findings: findings.map(({ code, line, expected }) => [code, line, expected]),
      floors: added.floors,
      matches: found.map(({ matches }) => matches),
      isWritten: project.git("status", "--porcelain", "a.js") !== "",
    };
  }
  const plain = await answers(String);
  expect(plain).toMatchObject({ findings: { length: 3 }, floors: [{ since: "1.1.0" }], isWritten: true });
  expect(await answers(encode)).toEqual({ ...plain, isWritten: false });
});

test("a workspace's packages are judged by their own tags", async () => {
  const member = (name, version, files = {}) => ({
    [`packages/${name}/package.json`]: { name, version },
    ...files,
  });
  const project = repository({
    ...packageJson("0.0.0", { workspaces: ["packages/*"] }),
    ...member("zip", "1.0.0"),
    ...member("tar", "0.9.0"),
    ...member("bare", "1.0.0"),
  });
  for (const tag of ["zip@1.0.0", "tar@0.9.0"]) project.git("tag", tag);
  project.commit("feat: both", {
    ...member("zip", "1.1.0", { "packages/zip/a.js": js({ unzip: "1.0.0" }) }),
    ...member("tar", "1.0.0", { "packages/tar/a.js": js({ untar: "1.0.0" }) }),
    ...member("new", "0.1.0", { "packages/new/a.js": js({ create: "0.1.0" }) }),
  });
  for (const tag of ["zip@1.1.0", "tar@1.0.0"]) project.git("tag", tag);
  const report = await audit(project);
  expect(report.findings).toMatchObject([
    {
      file: "packages/zip/a.js",
      expected: "1.1.0",
      fix: "release-floors audit a.js --fix --cwd packages/zip",
    },
  ]);
  expect(report).toMatchObject({
    annotations: { total: 3, proven: 1 },
    notices: [expect.stringMatching(/^new: Not proven/)],
  });
  expect((await audit({ cwd: project.dir, fix: true })).changes).toMatchObject([
    { file: "packages/zip/a.js" },
  ]);
  expect(project.read("packages/zip/a.js")).toBe(js({ unzip: "1.1.0" }));
});

test.each(["blob:none", "tree:0"])("a clone with --filter=%s fetches what it needs", async (filter) => {
  const project = shipped({ "a.js": wrong() }).commit("docs: more", { "a.js": `${wrong()}\n` });
  project.git("config", "uploadpack.allowFilter", "true");
  expect(await outcome(clone(project, `--filter=${filter}`))).toEqual(["not-in-release 1.10.0", "0 of 1"]);
});

test("the number of git processes does not grow with annotations or tags, and a true annotation's blobs are read once", async () => {
  async function measure(size) {
    const releases = Array.from({ length: size }, (_, minor) => [
      `1.${minor}.0`,
      {
        [`f${minor}.js`]: js({
          [`right${minor}`]: `1.${minor}`,
          [`wrong${minor}`]: `1.${Math.max(0, minor - 1)}`,
        }),
      },
    ]);
    const project = history(Object.fromEntries(releases));
    const env = { GIT_TRACE: project.path("../calls") };
    expect(json(project, ["audit"], env).findings).toHaveLength(size - 1);
    const reads: number[] = [];
    await audit({
      cwd: project.dir,
      paths: ["f0.js"],
      onProgress: (done, total) => done === total && reads.push(total),
    });
    expect(reads).toEqual([1]);
    return project.read("../calls").match(/built-in: git/g)?.length;
  }
  expect(await measure(30)).toBe(await measure(5));
});

test("a folder that is no package has the releases of the project above it", async () => {
  const project = history({
    "1.0.0": {},
    "1.1.0": {},
    main: { "package.json": '{"version":"2.0.0-dev"}', "src/main/a.js": js({ f: "1.1.0" }) },
  });
  const [top, inner] = await Promise.all([".", "src/main"].map((dir) => audit({ cwd: project.path(dir) })));
  expect(top.findings).toMatchObject([{ file: "src/main/a.js", expected: "2.0.0" }]);
  expect(inner.findings).toMatchObject([{ file: "a.js", expected: "2.0.0" }]);
});
