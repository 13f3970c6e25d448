import { describe, expect, test } from "vitest";
import { importHistory } from "../../../scripts/lib/scratch.mjs";
import { audit, since } from "../../../src/tooling.js";
import { history, java, js, outcome } from "./history.js";
import { changelog, clone, folder, release, released } from "../../helpers.js";

const a = (functions) => ({ "a.js": js(functions) });
const zip = (members, heading = "Zip") => ({
  [`${heading.split(" ")[0]}.java`]: java(heading, members),
});
const listing = (...versions) => changelog(Object.fromEntries(versions.map((version) => [version, "Work."])));
const many = (prefix, values) =>
  Object.fromEntries(values.map((value, index) => [`${prefix}${index}`, value]));
const pom = (version) => ({
  "pom.xml": `<project><artifactId>zip</artifactId><version>${version}</version></project>`,
});

/** Each case is a history, and what the audit makes of it. */
function cases(table) {
  test.each(Object.entries(table))("%s", async (_name, [releases, ...expected]) => {
    expect(await outcome(history(releases))).toEqual(expected);
  });
}

describe("proof", () => {
  cases({
    "written later, on code that came then": [
      { "1.0.0": {}, "1.1.0": a({ f: "" }), "1.2.0": a({ f: "1.1" }) },
      "1 of 1",
    ],
    "written later, on a module with a dotted name": [
      {
        "1.0.0": { "a.ex": "defmodule Acme.Zip do\nend\n" },
        "1.1.0": { "a.ex": 'defmodule Acme.Zip do\n  @moduledoc since: "1.0.0"\nend\n' },
      },
      "1 of 1",
    ],
    "in a manual whose page includes the licence": [
      {
        "1.0.0": {
          LICENSE: "granted ".repeat(100),
          "docs/license.rst": `${"authors ".repeat(100)}\n\n.. include:: ../LICENSE\n`,
        },
        "1.1.0": { "docs/a.js": js({ f: "1.1" }) },
      },
      "1 of 1",
    ],
    "through a move to another folder": [
      {
        "1.0.0": {},
        "1.1.0": a({ f: "1.1" }),
        "1.2.0": { "a.js": null, "src/a.js": js({ f: "1.1" }) },
      },
      "1 of 1",
    ],
    "through a move to another file": [
      {
        "1.0.0": {},
        "1.1.0": a({ f: "1.1", g: "" }),
        "1.2.0": { ...a({ g: "" }), "b.js": js({ f: "1.1" }) },
      },
      "1 of 1",
    ],
    "a prerelease by name": [{ "1.0.0": {}, "1.1.0-rc.1": a({ f: "1.1.0-rc.1" }), "1.1.0": {} }, "1 of 1"],
    "not a subject that is older": [{ "1.0.0": a({ f: "" }), "1.1.0": a({ f: "1.1" }) }, "0 of 1"],
    "not a release before the tags, a date or prose": [
      {
        "1.0.0": {},
        "1.1.0": a({ f: "0.5", g: "2020-01-02", h: "the start", i: "1.x" }),
      },
      "0 of 4",
    ],
  });
});

describe("not-in-release", () => {
  const start = { "1.0.0": {}, "1.1.0": {} };
  cases({
    "expects the development version": [
      { ...start, main: { ...a({ f: "1.1" }), ...pom("2.0.0-SNAPSHOT") } },
      "not-in-release 2.0.0",
      "0 of 1",
    ],
    "a new overload": [
      {
        "1.0.0": {},
        "1.1.0": zip({ "void f(int a)": "1.1" }),
        "1.2.0": zip({ "void f(int b)": "1.1", "void f(long a)": "1.1" }),
      },
      "not-in-release 1.2.0",
      "1 of 2",
    ],
    "a new name that a remark announces, under an old setting": [
      {
        "1.0.0": {},
        "1.1.0": { "a.rst": ".. confval:: level\n" },
        "1.2.0": {},
        main: {
          "a.rst": ".. confval:: level\n\n   .. versionadded:: 1.2.0\n      The ``timeout`` value.\n",
        },
      },
      "not-in-release 1.3.0",
      "0 of 1",
    ],
    "a name that its remark announces": [
      {
        ...start,
        "1.2.0": {
          "a.py": "timeout = 1\n",
          "a.rst": ".. versionadded:: 1.1\n   The ``timeout`` setting.\n",
        },
      },
      "not-in-release 1.2.0",
      "0 of 1",
    ],
    "has no value where an untagged release may be the first": [
      {
        ...start,
        "1.3.0": { ...a({ f: "1.1" }), ...listing("1.3.0", "1.2.0", "1.1.0") },
      },
      "not-in-release ?",
      "0 of 1",
    ],
    "nor where they jump to the first release of the changelog": [
      { ...start, "1.4.0": { ...a({ f: "1.1" }), ...listing("1.4.0") } },
      "not-in-release ?",
      "0 of 1",
    ],
    "spares a rename": [{ "1.0.0": {}, "1.1.0": a({ f: "1.1" }), "1.2.0": a({ g: "1.1" }) }, "0 of 1"],
    "spares a rename into another file": [
      {
        "1.0.0": {},
        "1.1.0": a({ f: "1.1" }),
        "1.2.0": { ...a({}), "b.js": js({ g: "1.1" }) },
      },
      "0 of 1",
    ],
    "spares a rename that brought the annotation": [
      { "1.0.0": {}, "1.1.0": a({ f: "" }), "1.2.0": a({ g: "1.1" }) },
      "0 of 1",
    ],
    "is not put off by a rename elsewhere": [
      {
        "1.0.0": {},
        "1.1.0": a({ f: "1.1" }),
        "1.2.0": { ...a({ g: "1.1" }), "b.js": js({ h: "1.1" }) },
      },
      "not-in-release 1.2.0",
      "0 of 2",
    ],
    "follows a changed signature": [
      {
        "1.0.0": {},
        "1.1.0": zip({ "void f(int a)": "" }),
        "1.2.0": zip({ "void f(long a)": "1.1" }),
      },
      "1 of 1",
    ],
    "spares an override": [{ ...start, "1.2.0": zip({ "@Override void f()": "1.1" }) }, "0 of 1"],
    "spares an inherited member": [
      {
        "1.0.0": {},
        "1.1.0": {
          ...zip({ "void f()": "" }, "Base"),
          ...zip({}, "Zip extends Base"),
        },
        "1.2.0": zip({ "void f()": "1.1" }, "Zip extends Base"),
      },
      "0 of 1",
    ],
    "spares a member that a new type copied": [
      {
        "1.0.0": {},
        "1.1.0": zip({ "void f()": "1.1" }),
        "1.2.0": zip({ "void f()": "1.1" }, "Tar"),
      },
      "1 of 2",
    ],
    "spares a term that the code had": [
      {
        "1.0.0": {},
        "1.1.0": { "a.py": "dry_run = 1\n" },
        "1.2.0": {
          "a.rst": ".. option:: --dry-run\n\n   .. versionadded:: 1.1\n",
        },
      },
      "0 of 1",
    ],
    "spares a change": [
      {
        ...start,
        "1.2.0": {
          "a.rst": ".. confval:: level\n\n   .. versionchanged:: 1.1\n",
        },
      },
      "0 of 1",
    ],
    ...Object.fromEntries(
      ["@module acme", "@file Helpers.", "@typedef {object} Options", "@callback Done", "Helpers."].map(
        (tag) => {
          const text = (note) => ({
            "a.js": `/**\n * ${tag}\n${note} */\n\n${note && "const cache = new Map();"}\n`,
          });
          const releases = {
            "1.0.0": {},
            "1.1.0": text(""),
            "1.2.0": text(" * @since 1.1\n"),
          };
          return [
            `does not tie a block with ${tag} to the code below`,
            [releases, /typedef|callback/.test(tag) ? "0 of 1" : "1 of 1"],
          ];
        },
      ),
    ),
    "spares a constructor that was written out later": [
      {
        "1.0.0": {},
        "1.1.0": { "p.js": "export function P() {}\n", ...zip({}) },
        "1.2.0": {
          "p.js": "export class P {\n  /** @since 1.1 */\n  constructor() {}\n}\n",
          ...zip({ "public Zip()": "1.1" }),
        },
      },
      "0 of 2",
    ],
    "spares a lone number from an earlier major": [
      { ...start, "2.0.0": {}, "2.1.0": a({ f: "1.1" }) },
      "0 of 1",
    ],
  });
});

describe("shipped-earlier", () => {
  const option = (value) => ({
    "a.rst": `.. confval:: zip_level\n\n   .. versionadded:: ${value}\n`,
  });
  cases({
    "through a move": [
      {
        "1.0.0": {},
        "1.1.0": a({ f: "1.2" }),
        "1.2.0": { "a.js": null, "b.js": js({ f: "1.2" }) },
      },
      "shipped-earlier 1.1.0",
      "0 of 1",
    ],
    "has no value on older code": [
      { "1.0.0": a({ f: "" }), "1.1.0": a({ f: "1.2" }), "1.2.0": {} },
      "shipped-earlier ?",
      "0 of 1",
    ],
    "has no value on an option that its file had": [
      {
        "1.0.0": { "a.rst": ".. confval:: zip_level\n" },
        "1.1.0": option("1.2"),
        "1.2.0": {},
      },
      "shipped-earlier ?",
      "0 of 1",
    ],
    "proves the release that made it public": [
      {
        "1.0.0": {},
        "1.1.0": zip({ "void f()": "1.2" }),
        "1.2.0": zip({ "public void f()": "1.2" }),
      },
      "1 of 1",
    ],
    "but not 1.99 that was counted up to": [
      {
        "1.79.0": {},
        "1.89.0": {},
        "1.99.0": a({ f: "1.100" }),
        "1.100.0": {},
      },
      "shipped-earlier 1.99.0",
      "0 of 1",
    ],
    "knows 5.245 for a snapshot, and 5.116 for a release": [
      {
        "5.115.0": {},
        "5.116.0": a({ f: "5.116" }),
        "5.245.0": a({ f: "5.116", g: "6.0" }),
        "6.0.0": {},
      },
      "2 of 2",
    ],
    "knows 1.0.90 for a snapshot": [{ "1.0.0": {}, "1.0.90": a({ f: "1.1" }), "1.1.0": {} }, "1 of 1"],
  });
});

describe("x.y.0 on code that came in a patch of that minor", () => {
  const history = (...listed) => ({
    "1.0.0": {},
    "1.1.0": {},
    "1.1.1": a({ f: "1.1.0" }),
    "1.1.2": listing(...listed),
  });
  cases({
    "is wrong where both were published": [
      history("1.1.2", "1.1.1", "1.1.0"),
      "not-in-release 1.1.1",
      "0 of 1",
    ],
    "is spared where the changelog passes over such tags": [history("1.1.2", "1.0.0"), "0 of 1"],
  });
});

describe("never-released", () => {
  const notes = listing("2.0.0", "1.1.0");
  cases({
    "has no value on old code": [
      { "1.1.0": a({ f: "" }), "2.0.0": { ...a({ f: "1.2" }), ...notes } },
      "never-released ?",
      "0 of 1",
    ],
    "has no value on code that came from another file": [
      {
        "1.1.0": { "b.js": js({ f: "" }) },
        "2.0.0": { "b.js": null, ...a({ f: "1.2" }), ...notes },
      },
      "never-released ?",
      "0 of 1",
    ],
  });
});

describe("placeholder-shipped", () => {
  test("knows a token from a word", async () => {
    const tokens = ["TODO", "next", "x.y.z", "n.e.x.t", "<<next>>", "REPLACME", "$$next-version$$", "2.XX"];
    const words = ["forever", "JDK1.1", "{{version}}", "${project.version}", "next to nothing", "2.x"];
    const project = history({
      "1.0.0": {},
      "1.1.0": a({ ...many("f", tokens), ...many("g", words) }),
      "1.2.0": {},
    });
    expect(await outcome(project)).toEqual([...tokens.map(() => "placeholder-shipped 1.1.0"), "0 of 14"]);
  });

  cases({
    "keeps its age when respelt and moved": [
      {
        "1.0.0": {},
        "1.1.0": a({ f: "TBD" }),
        "1.2.0": {},
        main: { "a.js": null, "b.js": js({ f: "TODO" }) },
      },
      "placeholder-shipped 1.1.0",
      "0 of 1",
    ],
    "has no value after a rename": [
      { "1.0.0": {}, "1.1.0": a({ f: "TODO" }), "1.2.0": a({ g: "TODO" }) },
      "placeholder-shipped ?",
      "0 of 1",
    ],
  });
});

describe("another product's numbers", () => {
  const early = js({ f: "1.1" });
  cases({
    "copies, in a project that has no annotation of its own": [
      { "0.5.0": {}, "0.6.0": a({ f: "2.7", g: "2.7" }), "0.7.0": {} },
      "0 of 2",
    ],
    "a page of another product's manual, with its placeholder": [
      {
        "0.9.0": {},
        "0.10.0": {
          "README.md": "## `parse()`\n<!-- YAML\nadded: v18.3.0\nchanges:\n  - version: REPLACEME\n-->\n",
        },
      },
      "0 of 2",
    ],
    "a folder with its own version": [
      {
        "1.0.0": {},
        "1.1.0": {},
        "1.2.0": {
          "addon/a.js": early,
          "addon/package.json": '{"version":"1.1.0"}',
        },
      },
      "0 of 1",
    ],
    "a plugin's header": [
      {
        "1.0.0": {},
        "1.1.0": {},
        "1.2.0": {
          "zip/lib/a.js": early,
          "zip/zip.php": "<?php\n/*\n * Plugin Name: Zip\n * Version: 1.1.0\n */\n",
        },
      },
      "0 of 1",
    ],
    "a folder with a licence of its own": [
      {
        "1.0.0": { LICENSE: "free to use ".repeat(40) },
        "1.1.0": {},
        "1.2.0": {
          "lib/sdk/a.js": early,
          "lib/sdk/LICENSE.txt": "share alike ".repeat(60),
        },
      },
      "0 of 1",
    ],
    "not a folder with a page that points to the licence": [
      {
        "1.0.0": { LICENSE: "free to use ".repeat(40) },
        "1.1.0": {},
        "1.2.0": {
          "docs/a.js": early,
          "docs/license.md": "# Licence\n\nSee ../LICENSE.",
        },
      },
      "not-in-release 1.2.0",
      "0 of 1",
    ],
    "not a module with the project's version": [
      {
        "1.0.0": {},
        "1.1.0": {},
        "1.2.0": {
          "core/a.js": early,
          "core/pom.xml": pom("1.2.0")["pom.xml"],
        },
      },
      "not-in-release 1.2.0",
      "0 of 1",
    ],
    "a file whose numbers fit no tag": [
      { "1.0.0": {}, "1.1.0": a({ f: "5.3", g: "6.0" }), "1.2.0": {} },
      "0 of 2",
    ],
  });
});

describe("backports", () => {
  /** 1.0.1 is cut from 1.0.0 after 1.1.0 went out. */
  const branched = (onMain, onOldLine) =>
    importHistory(folder().init(), [
      { files: a({}), tag: "v1.0.0" },
      { files: a(onMain), tag: "v1.1.0" },
      { files: a(onOldLine), tag: "v1.0.1", branch: "old", from: 1 },
    ]);

  test("one is held against an annotation only where that names it", async () => {
    expect(await outcome(branched({ f: "1.1" }, { f: "1.1" }))).toEqual(["1 of 1"]);
    expect(await outcome(branched({ f: "1.0.1" }, { g: "" }))).toEqual(["not-in-release 1.1.0", "0 of 1"]);
  });

  test("one may clear, on either branch", async () => {
    const project = branched({ f: "1.0.1" }, { f: "1.0.1" });
    expect(await outcome(project)).toEqual(["1 of 1"]);
    project.git("switch", "old");
    expect(
      await outcome(
        project.commit("feat: g", {
          ...a({ f: "1.0.1", g: "1.0.2" }),
          ...listing("1.0.1", "1.0.0"),
        }),
      ),
    ).toEqual(["2 of 2"]);
  });
});

test("a number among a maintenance line's releases is not held against the main line's", async () => {
  const project = importHistory(folder().init(), [
    { files: listing("1.1.0"), tag: "v1.1.0" },
    {
      files: { ...a({ f: "1.1.1" }), ...listing("2.0.0", "1.1.0") },
      tag: "v2.0.0",
    },
    { files: a({ f: "1.1.1" }), tag: "v1.2.0", branch: "old", from: 1 },
  ]);
  expect(await outcome(project)).toEqual(["0 of 1"]);
});

describe("clues", () => {
  const lines = (count, word = "old") =>
    Array.from({ length: count }, (_, line) => `${word}(${line});\n`).join("");
  const start = [
    {
      files: {
        ...a({ f: "", e: "" }),
        "old.js": lines(30),
        "test/old.js": lines(30),
      },
      tag: "v1.0.0",
    },
    { files: { "b.txt": "1" }, tag: "v1.1.0" },
    { files: { "b.txt": "2" }, tag: "v1.2.0" },
  ];
  const adds = (value, more = {}) => ({
    files: { ...a({ f: "", e: "", g: value }), ...more },
  });
  const build = (...commits) => importHistory(folder().init(), [...start, ...commits, { tag: "v1.3.0" }]);
  const spared = async (project) =>
    (await audit(project)).notices.map((text) => /exception: (.*)\)/.exec(text)?.[1]);

  test.each([
    ["a commit that removes old code", [adds("1.1.0", { "old.js": null })], ["reworked"]],
    [
      "a merge alone",
      [
        { files: { "c.txt": "1" }, branch: "topic", from: 3 },
        { ...adds("1.1.0"), merge: 4 },
      ],
      ["reworked"],
    ],
    ["a rework before it", [{ files: { "old.js": null } }, adds("1.1.0")], []],
    ["a rework of tests", [adds("1.1.0", { "test/old.js": null })], []],
    [
      "a rework of code that never shipped",
      [{ files: { "draft.js": lines(30) } }, adds("1.1.0", { "draft.js": null })],
      [],
    ],
    [
      "the current number, in a commit that mostly adds",
      [adds("1.2.0", { "old.js": null, "new.js": lines(60, "add") })],
      [],
    ],
    ["a member that went", [{ files: a({ f: "", g: "1.1.0" }) }], ["replaced"]],
  ])("%s", async (_name, commits, ids) => {
    expect(await spared(build(...commits))).toEqual(ids);
  });

  test.each(["blob:none", "tree:0"])(
    "a clone with --filter=%s can count what a commit removed",
    async (filter) => {
      const project = build(adds("1.1.0", { "old.js": null }));
      project.git("config", "uploadpack.allowFilter", "true");
      expect(await spared(clone(project, `--filter=${filter}`))).toEqual(["reworked"]);
    },
  );

  test("a convention is seen whichever paths are asked about", async () => {
    const project = history({
      "1.0.0": {},
      "1.1.0": {},
      "1.2.0": {
        ...a(many("g", Array(24).fill("1.1"))),
        "c.js": js({ h: "1.1" }),
      },
    });
    expect(await spared({ cwd: project.dir, paths: ["c.js"] })).toEqual(["convention"]);
  });

  test("a submodule that changed excuses no new annotation in an old file, and withholds its value", async () => {
    const project = history({ "1.0.0": a({ g: "" }) });
    project.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},sub`);
    project.git("commit", "-m", "build: sub");
    project.git("tag", "v1.1.0");
    project.commit("feat: add f", a({ g: "", f: "1.1.0" }));
    expect(await outcome(project)).toEqual(["not-in-release ?", "0 of 1"]);
  });

  test("what came as a submodule went cannot be dated, and the run goes on", async () => {
    const project = history({ "1.0.0": {} });
    project.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},sub`);
    project.git("commit", "-m", "build: sub");
    project.git("tag", "v1.1.0");
    project.commit("feat: inline", a({ f: "1.1.0" })).git("tag", "v1.2.0");
    expect(await audit({ cwd: project.dir, unjudged: true })).toMatchObject({
      findings: [],
      notices: [expect.stringContaining("sub cannot be read in 1.1.0")],
    });
  });
});

test("a file that the clone lacks leaves in doubt only what came in its commit", async () => {
  const project = release(released(), "1.5.0")
    .commit("feat: a", { "a.js": js({ unzip: "1.5" }), "font.ttf": "large" })
    .commit("feat: b", { "b.js": js({ untar: "1.5" }), "font.ttf": null });
  const blob = release(project, "1.6.0").git("rev-parse", "HEAD~2:font.ttf");
  project.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
  project.commit("feat: c", { "c.js": js({ unrar: "1.6" }) });
  const { findings } = await audit({ cwd: release(project, "1.7.0").dir });
  expect(findings.map(({ file }) => file)).toEqual(["c.js"]);
});

describe("a member that two removed types had, with its number", () => {
  const member = { "public void run()": "1.1" };
  const merged = (into) =>
    history({
      "1.0.0": { "a.txt": "" },
      "1.1.0": zip(member, "SomeSoftChecks"),
      "1.2.0": zip(member, "LateHardChecks"),
      "1.3.0": { "SomeSoftChecks.java": null, "LateHardChecks.java": null, ...zip(member, into) },
    });

  test("came from the one whose name is nearer, for since too", async () => {
    const project = merged("SoftChecks");
    expect(await outcome(project)).toEqual(["1 of 1"]);
    expect((await since({ cwd: project.dir, name: "run" })).matches).toMatchObject([{ since: "1.1.0" }]);
  });

  test("is no finding where either could be its origin", async () => {
    expect(await outcome(merged("Rules"))).toEqual(["0 of 1"]);
  });
});
