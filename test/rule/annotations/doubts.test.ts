import { expect, test } from "vitest";
import { importHistory } from "../../../scripts/lib/scratch.mjs";
import { audit } from "../../../src/tooling.js";
import { history, java, js, outcome } from "../../claims/annotations/history.js";
import { changelog, clone, folder } from "../../helpers.js";

const lines = (count, word = "old") =>
  Array.from({ length: count }, (_, line) => `${word}(${line});\n`).join("");
const build = (...commits) => importHistory(folder().init(), commits);
const released = [
  { files: { "a.js": js({ f: "" }), "old.js": lines(30), "test/old.js": lines(30) }, tag: "v1.0.0" },
  { files: { "b.txt": "1" }, tag: "v1.1.0" },
  { files: { "b.txt": "2" }, tag: "v1.2.0" },
];
const adds = (value) => ({ "a.js": js({ f: "", g: value }) });
const reworks = (value) => ({ ...adds(value), "old.js": null });
const FOUND = ["not-in-release 1.3.0", "0 of 1"];

test("an old number that came in a rework is a notice, which names the commit and is not fixed", async () => {
  const project = build(...released, { files: reworks("1.1.0"), tag: "v1.3.0" });
  const report = await audit({ cwd: project.dir, fix: true });
  expect(report).toMatchObject({ ok: true, proven: false, changes: [] });
  expect(report.summary).toContain("0 wrong, 1 unjudged");
  expect(report.notices).toEqual([
    expect.stringMatching(
      `^a.js:2: g is marked as added in 1.1.0, but .* commit ${project.git("rev-parse", "HEAD").slice(0, 9)}, which removed or moved 30 lines`,
    ),
  ]);
});

test.each([
  ["a commit that only adds", [{ files: adds("1.1.0") }]],
  [
    "a rework before it",
    [{ files: { "old.js": null, "a.js": js({ f: "", e: "" }) } }, { files: adds("1.1.0") }],
  ],
  [
    "a rework after it",
    [{ files: adds("1.1.0") }, { files: { "old.js": null, "a.js": `${adds("1.1.0")["a.js"]}\n` } }],
  ],
  ["a rework of tests", [{ files: { ...adds("1.1.0"), "test/old.js": null } }]],
  [
    "a rework of code that never shipped",
    [{ files: { "draft.js": lines(30) } }, { files: { ...adds("1.1.0"), "draft.js": null } }],
  ],
  [
    "today's number, in a commit that mostly adds",
    [{ files: { ...reworks("1.2.0"), "new.js": lines(60, "add") } }],
  ],
])("it is a finding with %s", async (_name, commits) => {
  expect(await outcome(build(...released, ...commits))).toEqual(FOUND);
});

test.each([
  [
    "an old number, in a commit that mostly adds",
    [{ files: { ...reworks("1.1.0"), "new.js": lines(60, "add") } }],
  ],
  ["today's number, in a commit that mostly removes", [{ files: reworks("1.2.0") }]],
  ["the annotation in a commit of its own", [{ files: reworks("") }, { files: adds("1.1.0") }]],
])("it is a notice with %s", async (_name, commits) => {
  const { findings, notices } = await audit(build(...released, ...commits));
  expect(findings).toEqual([]);
  expect(notices).toEqual([expect.stringContaining("which removed or moved 30 lines")]);
});

test("a rework that was written before the release that it names made a guess", async () => {
  const [first, second, third] = released;
  const project = build(first, second, { files: reworks("1.2.0"), branch: "topic", from: 2 }, third, {
    files: reworks("1.2.0"),
    merge: 3,
  });
  expect(await outcome(project)).toEqual(FOUND);
});

test("what only a merge brought is a notice", async () => {
  const project = build(
    ...released,
    { files: { "c.txt": "1" }, branch: "topic", from: 3 },
    { files: adds("1.1.0"), merge: 4, tag: "v1.3.0" },
  );
  expect((await audit(project)).notices).toEqual([expect.stringContaining("it came in a merge")]);
});

test("uncommitted work is judged as its commit will be", async () => {
  const project = build(...released);
  project.write(adds("1.1.0"));
  expect(await outcome(project)).toEqual(FOUND);
  project.write({ "old.js": "" });
  expect((await audit(project)).notices).toEqual([
    expect.stringContaining("your uncommitted changes remove or move 30 lines"),
  ]);
});

test("an old number on a member that a base type may have had is a notice", async () => {
  const gains = (heading) =>
    build(
      { files: { "Tar.java": java(heading, {}) }, tag: "v1.0.0" },
      { files: { "Root.java": java("Root", { "void render()": "" }) }, tag: "v1.1.0" },
      { files: { "b.txt": "1" }, tag: "v1.2.0" },
      { files: { "Tar.java": java(heading, { "void render()": "1.1" }) }, tag: "v1.3.0" },
    );
  expect(await audit(gains("Tar extends Archive"))).toMatchObject({
    findings: [],
    notices: [expect.stringMatching(/Tar.render.*could be an override/)],
  });
  expect(await outcome(gains("Tar"))).toEqual(FOUND);
});

test("an old number on a body that moved within its file is a notice", async () => {
  const body = "  lock();\n  read();\n  unlock();\n";
  const other = `export function other() {\n${lines(9, "  step")}}\n`;
  const project = build(
    { files: { "a.js": `export function f() {\n${body}}\n${other}` }, tag: "v1.0.0" },
    ...released.slice(1),
    {
      files: {
        "a.js": `export function f() {\n  g();\n}\n${other}/** @since 1.0 */\nfunction g() {\n${body}}\n`,
      },
    },
  );
  expect((await audit(project)).notices).toEqual([expect.stringContaining("which removed or moved 3 lines")]);
});

test("one number that shipped early in several releases is a notice", async () => {
  const { findings, notices } = await audit(
    history({
      "1.0.0": {},
      "1.0.1": { "a.js": js({ f: "1.1", g: "1.1" }) },
      "1.0.2": { "b.js": js({ h: "1.1" }) },
      "1.1.0": {},
    }),
  );
  expect(findings).toEqual([]);
  expect(notices).toEqual(Array(3).fill(expect.stringContaining("could be previews")));
});

test.each(["blob:none", "tree:0"])(
  "a clone with --filter=%s can count what a commit removed",
  async (filter) => {
    const project = build(
      ...released,
      { files: reworks("1.1.0") },
      { files: { "b.txt": "3" }, tag: "v1.3.0" },
    );
    project.git("config", "uploadpack.allowFilter", "true");
    expect((await audit(clone(project, `--filter=${filter}`))).notices).toEqual([
      expect.stringContaining("which removed or moved 30 lines"),
    ]);
  },
);

/** The notices' reasons, and how many findings are left. */
async function doubts(project, options = {}) {
  const { findings, notices } = await audit({ cwd: project.dir, ...options });
  return [...new Set(notices.map((text) => /may be meant: (.*?)[,.] /.exec(text)?.[1])), findings.length];
}

test("a tag whose files state another version accuses nothing", async () => {
  const stating = (version) => ({ "lib/version.rb": `VERSION = '${version}'\n` });
  const tagged = (stated) =>
    history({ "0.1.0": stating(stated), "0.2.0": { ...stating("0.2.0"), "a.js": js({ f: "0.1.0" }) } });
  expect(await doubts(tagged("0.0.0"))).toEqual(["the files tagged 0.1.0 state another version", 0]);
  expect(await doubts(tagged("0.1.0"))).toEqual([1]);

  const pom = (version) => ({
    "pom.xml": `<?xml version="1.0"?><project><artifactId>zip</artifactId><version>${version}</version></project>`,
  });
  const renumbered = history({
    "0.3.0": pom("0.3.0"),
    "1.0.0": {
      ...pom("0.4.0"),
      "a.js": js({ f: "0.4.0" }),
      ...changelog({ "1.0.0": "Work.", "0.3.0": "Work." }),
    },
  });
  expect(await doubts(renumbered)).toEqual(["the files tagged 1.0.0 state another version", 0]);

  const late = history({
    "1.0.0": stating("1.0.0"),
    "1.0.1": { ...stating("1.1.0"), "a.js": js({ f: "1.1" }) },
    "1.1.0": {},
  });
  expect(await doubts(late)).toEqual(["the files tagged 1.0.1 state another version", 0]);
});

test("code that shipped before the changelog announced it is a notice", async () => {
  const announced = (notes) =>
    history({ "1.0.0": {}, "1.0.1": { "a.js": js({ unzip: "1.1" }) }, "1.1.0": changelog(notes) });
  expect(await doubts(announced({ "1.1.0": "Add `unzip`.", "1.0.1": "Fixes." }))).toEqual([
    "the changelog announces it in 1.1.0",
    0,
  ]);
  expect(await doubts(announced({ "1.1.0": "Fix `unzip`.", "1.0.1": "Add `unzip`." }))).toEqual([1]);
});

test("question marks may stand for a version that nobody knows", async () => {
  const project = history({ "1.0.0": {}, "1.1.0": { "a.js": js({ f: "?", g: "???" }) } });
  expect(await doubts(project)).toEqual(["a question mark can say that nobody knows the version", 0]);
});

const several = (prefix, count, value) =>
  js(Object.fromEntries(Array.from({ length: count }, (_, index) => [`${prefix}${index}`, value])));

test("where git confirms few numbers, only unreleased code is accused, whichever paths are asked about", async () => {
  const project = history({
    "1.0.0": { "old.js": several("old", 10, "") },
    "1.1.0": { "old.js": several("old", 10, "1.1") },
    "1.1.1": { "a.js": js({ f: "1.2" }) },
    "1.2.0": {},
    main: { "b.js": js({ g: "1.2.0" }) },
  });
  const reason = "git cannot confirm 10 of this project's 12 numbers";
  expect(await doubts(project)).toEqual([reason, 1]);
  expect(await doubts(project, { paths: ["a.js"] })).toEqual([reason, 0]);
});

test("a number that is wrong dozens of times, and more often than right, is a convention", async () => {
  const batch = (wrong, right) =>
    history({
      "1.0.0": {},
      "1.1.0": { "a.js": several("f", right, "1.1") },
      "1.2.0": { "b.js": several("g", wrong - 1, "1.1"), "c.js": js({ h: "1.1" }) },
    });
  expect(await doubts(batch(25, 1), { paths: ["c.js"] })).toEqual([
    "25 annotations with this number are contradicted",
    0,
  ]);
  expect(await doubts(batch(24, 1))).toEqual([24]);
  expect(await doubts(batch(25, 25))).toEqual([25]);
});

test("a deprecation that does not say since may be dated ahead", async () => {
  const text = "/**\n * @deprecated 1.2.0 Use b().\n */\nfunction a() {}\n";
  const project = history({ "1.0.0": {}, "1.1.0": { "a.php": text }, "1.2.0": {} });
  expect(await doubts(project)).toEqual([`without "since"`, 0]);
});

test("a release that has no tag accuses nothing of being absent", async () => {
  const bumped = (...versions) => ({
    "package.json": JSON.stringify({ name: "zip", version: versions[0] }),
    ...changelog(Object.fromEntries(versions.map((version) => [version, "Work."]))),
  });
  const project = build(
    { files: bumped("1.0.0"), tag: "v1.0.0" },
    { files: bumped("1.1.0", "1.0.0") },
    { files: { "a.js": js({ f: "1.1.0" }) } },
  );
  expect(await doubts(project)).toEqual(["1.1.0 has no tag yet", 0]);
  project.git("tag", "v1.1.0", "HEAD~");
  expect(await doubts(project)).toEqual([1]);
});

test("a number beyond the next major may be another product's", async () => {
  const shipped = (value) => history({ "1.0.0": {}, "1.1.0": { "a.js": js({ f: "1.1", g: value }) } });
  expect(await doubts(shipped("5.2.0"))).toEqual(["it is more than a major above every release", 0]);
  expect(await doubts(shipped("2.2.0"))).toEqual([1]);
});
