import { describe, expect, test } from "vitest";
import { importHistory } from "../../../scripts/lib/scratch.mjs";
import { audit } from "../../../src/tooling.js";
import { history, java, js, outcome } from "../../claims/annotations/history.js";
import { changelog, folder } from "../../helpers.js";

const a = (functions) => ({ "a.js": js(functions) });
const zip = (members, heading = "Zip") => ({ [`${heading.split(" ")[0]}.java`]: java(heading, members) });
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
    "the release that it names is the first with it": [
      { "1.0.0": {}, "1.1.0": a({ f: "1.1" }), "1.2.0": {} },
      "1 of 1",
    ],
    "1.1 means any 1.1.x": [{ "1.1.0": {}, "1.1.2": a({ f: "1.1" }), "1.2.0": {} }, "1 of 1"],
    "written later, on code that came then": [
      { "1.0.0": {}, "1.1.0": a({ f: "" }), "1.2.0": a({ f: "1.1" }) },
      "1 of 1",
    ],
    "through a move to another folder": [
      { "1.0.0": {}, "1.1.0": a({ f: "1.1" }), "1.2.0": { "a.js": null, "src/a.js": js({ f: "1.1" }) } },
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
    "the coming release, and a token": [
      { "1.0.0": {}, main: a({ f: "1.1.0", g: "2.0", h: "TODO" }) },
      "3 of 3",
    ],
    "a prerelease by name": [{ "1.0.0": {}, "1.1.0-rc.1": a({ f: "1.1.0-rc.1" }), "1.1.0": {} }, "1 of 1"],
    "not a subject that is older": [{ "1.0.0": a({ f: "" }), "1.1.0": a({ f: "1.1" }) }, "0 of 1"],
    "not a release before the tags, a date or prose": [
      { "1.0.0": {}, "1.1.0": a({ f: "0.5", g: "2020-01-02", h: "the start", i: "1.x" }) },
      "0 of 4",
    ],
  });
});

describe("not-in-release", () => {
  const start = { "1.0.0": {}, "1.1.0": {} };
  cases({
    "a guess that a release overtook": [
      { ...start, main: a({ f: "1.1.0" }) },
      "not-in-release 1.2.0",
      "0 of 1",
    ],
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
    "a name that its remark announces": [
      {
        ...start,
        "1.2.0": { "a.py": "timeout = 1\n", "a.rst": ".. versionadded:: 1.1\n   The ``timeout`` setting.\n" },
      },
      "not-in-release 1.2.0",
      "0 of 1",
    ],
    "has no value where an untagged release may be the first": [
      { ...start, "1.3.0": { ...a({ f: "1.1" }), ...listing("1.3.0", "1.2.0", "1.1.0") } },
      "not-in-release ?",
      "0 of 1",
    ],
    "nor where the tags jump over a number that other annotations give": [
      { ...start, "1.3.0": a({ f: "1.1", g: "1.2" }) },
      "not-in-release ?",
      "0 of 2",
    ],
    "nor where they jump to the first release of the changelog": [
      { ...start, "1.4.0": { ...a({ f: "1.1" }), ...listing("1.4.0") } },
      "not-in-release ?",
      "0 of 1",
    ],
    "but has one after a plain jump": [
      { ...start, "1.3.0": a({ f: "1.1" }) },
      "not-in-release 1.3.0",
      "0 of 1",
    ],
    "spares a series that a patch may still join": [{ ...start, main: a({ f: "1.1" }) }, "0 of 1"],
    "spares a rename": [{ "1.0.0": {}, "1.1.0": a({ f: "1.1" }), "1.2.0": a({ g: "1.1" }) }, "0 of 1"],
    "spares a rename into another file": [
      { "1.0.0": {}, "1.1.0": a({ f: "1.1" }), "1.2.0": { ...a({}), "b.js": js({ g: "1.1" }) } },
      "0 of 1",
    ],
    "spares a rename that brought the annotation": [
      { "1.0.0": {}, "1.1.0": a({ f: "" }), "1.2.0": a({ g: "1.1" }) },
      "0 of 1",
    ],
    "is not put off by a rename elsewhere": [
      { "1.0.0": {}, "1.1.0": a({ f: "1.1" }), "1.2.0": { ...a({ g: "1.1" }), "b.js": js({ h: "1.1" }) } },
      "not-in-release 1.2.0",
      "0 of 2",
    ],
    "spares a changed signature": [
      { "1.0.0": {}, "1.1.0": zip({ "void f(int a)": "" }), "1.2.0": zip({ "void f(long a)": "1.1" }) },
      "0 of 1",
    ],
    "spares an override": [{ ...start, "1.2.0": zip({ "@Override void f()": "1.1" }) }, "0 of 1"],
    "spares an inherited member": [
      {
        "1.0.0": {},
        "1.1.0": { ...zip({ "void f()": "" }, "Base"), ...zip({}, "Zip extends Base") },
        "1.2.0": zip({ "void f()": "1.1" }, "Zip extends Base"),
      },
      "0 of 1",
    ],
    "spares a member that a new type copied": [
      { "1.0.0": {}, "1.1.0": zip({ "void f()": "1.1" }), "1.2.0": zip({ "void f()": "1.1" }, "Tar") },
      "1 of 2",
    ],
    "spares a term that the code had": [
      {
        "1.0.0": {},
        "1.1.0": { "a.py": "dry_run = 1\n" },
        "1.2.0": { "a.rst": ".. option:: --dry-run\n\n   .. versionadded:: 1.1\n" },
      },
      "0 of 1",
    ],
    "spares a change": [
      { ...start, "1.2.0": { "a.rst": ".. confval:: level\n\n   .. versionchanged:: 1.1\n" } },
      "0 of 1",
    ],
    "spares code imported with its history": [
      { ...start, "1.2.0": a(many("f", ["1.0", "1.0", "1.1", "1.1"])) },
      "0 of 4",
    ],
    "spares code imported with a number from several patches ago": [
      { "0.1.0": {}, "0.1.1": {}, "0.1.2": {}, "0.2.0": a(many("f", Array(4).fill("0.1.0"))) },
      "0 of 4",
    ],
    "but not guesses that the last release overtook": [
      { "0.1.0": {}, "0.1.1": {}, "0.1.2": {}, "0.2.0": a(many("f", Array(4).fill("0.1.2"))) },
      ...Array(4).fill("not-in-release 0.2.0"),
      "0 of 4",
    ],
    ...Object.fromEntries(
      ["@module acme", "@file Helpers.", "@typedef {object} Options", "@callback Done", "Helpers."].map(
        (tag) => {
          const text = (note) => ({
            "a.js": `/**\n * ${tag}\n${note} */\n\n${note && "const cache = new Map();"}\n`,
          });
          const releases = { "1.0.0": {}, "1.1.0": text(""), "1.2.0": text(" * @since 1.1\n") };
          return [`does not tie a block with ${tag} to the code below`, [releases, "0 of 1"]];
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
  const option = (value) => ({ "a.rst": `.. confval:: zip_level\n\n   .. versionadded:: ${value}\n` });
  cases({
    "a patch went out first": [
      { "1.0.0": {}, "1.0.1": a({ f: "1.1" }), "1.0.2": {} },
      "shipped-earlier 1.0.1",
      "0 of 1",
    ],
    "a number that never came": [
      { "1.0.0": {}, "1.1.0": a({ f: "2.13.0" }), "1.2.0": {} },
      "shipped-earlier 1.1.0",
      "0 of 1",
    ],
    "through a move": [
      { "1.0.0": {}, "1.1.0": a({ f: "1.2" }), "1.2.0": { "a.js": null, "b.js": js({ f: "1.2" }) } },
      "shipped-earlier 1.1.0",
      "0 of 1",
    ],
    "a number that was passed over": [
      { "1.0.0": {}, "1.1.0": a({ f: "1.3" }), "1.2.0": {}, "2.0.0": {} },
      "shipped-earlier 1.1.0",
      "0 of 1",
    ],
    "has no value on older code": [
      { "1.0.0": a({ f: "" }), "1.1.0": a({ f: "1.2" }), "1.2.0": {} },
      "shipped-earlier ?",
      "0 of 1",
    ],
    "has no value on an option that its file had": [
      { "1.0.0": { "a.rst": ".. confval:: zip_level\n" }, "1.1.0": option("1.2"), "1.2.0": {} },
      "shipped-earlier ?",
      "0 of 1",
    ],
    "spares one that was only put into markup": [
      {
        "1.0.0": { "a.rst": ".. confval:: zip_level\n\n   New in 1.2.\n" },
        "1.1.0": option("1.2"),
        "1.2.0": {},
      },
      "0 of 1",
    ],
    "spares the oldest tag": [{ "1.0.0": a({ f: "1.1" }), "1.1.0": {} }, "0 of 1"],
    "spares a number that was reached much later": [
      { "1.0.0": {}, "1.1.0": a({ f: "1.3" }), "1.2.0": {}, "1.3.0": {} },
      "0 of 1",
    ],
    "spares a prerelease": [{ "1.0.0": {}, "1.1.0-rc.1": a({ f: "1.1" }), "1.1.0": {} }, "1 of 1"],
    "spares what was there before 1.0": [{ "0.8.0": {}, "0.9.0": a({ f: "1.0" }), "1.0.0": {} }, "0 of 1"],
    "spares one that names its backport": [
      { "1.0.0": {}, "1.0.1": a({ f: "1.1, 1.0.1" }), "1.1.0": {} },
      "0 of 1",
    ],
    "spares what was private": [
      { "1.0.0": {}, "1.1.0": zip({ "void f()": "1.2" }), "1.2.0": zip({ "public void f()": "1.2" }) },
      "0 of 1",
    ],
    "spares a document ahead of its code": [
      { "1.0.0": {}, "1.0.1": option("1.1"), "1.1.0": { "a.py": "zip_level = 1\n" } },
      "0 of 1",
    ],
    "spares a run of previews": [
      {
        "1.0.0": {},
        "1.1.0": a(many("f", Array(5).fill("2.0"))),
        "1.2.0": { "b.js": js(many("g", Array(5).fill("2.0"))) },
        "2.0.0": {},
      },
      "0 of 10",
    ],
    "knows odd minors for snapshots": [
      {
        "1.0.0": {},
        "1.1.1": {
          "a.c": "abcdef"
            .split("")
            .map((name) => `/**\n * zip_${name}:\n *\n * Since: 1.2\n */\n`)
            .join(""),
        },
        "1.2.0": {},
      },
      "6 of 6",
    ],
    "spares a lone gtk-doc annotation in an odd minor": [
      { "1.16.0": {}, "1.17.0": { "a.c": "/**\n * zip_a:\n *\n * Since: 1.18\n */\n" }, "1.18.0": {} },
      "0 of 1",
    ],
    "but not 1.99 that was counted up to": [
      { "1.79.0": {}, "1.89.0": {}, "1.99.0": a({ f: "1.100" }), "1.100.0": {} },
      "shipped-earlier 1.99.0",
      "0 of 1",
    ],
    "knows 5.245 for a snapshot, and 5.116 for a release": [
      { "5.115.0": {}, "5.116.0": a({ f: "5.116" }), "5.245.0": a({ f: "5.116", g: "6.0" }), "6.0.0": {} },
      "2 of 2",
    ],
    "spares the previews that a history starts with": [
      { "4.95.0": {}, "4.98.0": a({ f: "5.0" }), "5.0.0": {} },
      "0 of 1",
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
    "a minor that became a major": [
      { "1.1.0": {}, "2.0.0": { ...a({ f: "1.2" }), ...notes } },
      "never-released 2.0.0",
      "0 of 1",
    ],
    "has no value on old code": [
      { "1.1.0": a({ f: "" }), "2.0.0": { ...a({ f: "1.2" }), ...notes } },
      "never-released ?",
      "0 of 1",
    ],
    "has no value on code that came from another file": [
      { "1.1.0": { "b.js": js({ f: "" }) }, "2.0.0": { "b.js": null, ...a({ f: "1.2" }), ...notes } },
      "never-released ?",
      "0 of 1",
    ],
    "a patch of a minor that is not out": [
      { "1.0.0": {}, "1.1.0": {}, main: a({ f: "1.2.02" }) },
      "never-released 1.2.0",
      "0 of 1",
    ],
    "needs a changelog": [{ "1.1.0": {}, "2.0.0": a({ f: "1.2" }) }, "0 of 1"],
    "spares a listed release": [
      { "1.1.0": {}, "2.0.0": { ...a({ f: "1.2" }), ...listing("2.0.0", "1.2.0", "1.1.0") } },
      "0 of 1",
    ],
    "spares one that had a prerelease": [
      { "1.1.0": {}, "1.2.0-rc.1": {}, "2.0.0": { ...a({ f: "1.2" }), ...notes } },
      "0 of 1",
    ],
    "spares a gap in the tags": [
      { "1.1.0": {}, "1.3.0": { ...a({ f: "1.2" }), ...listing("1.3.0", "1.1.0") } },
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
    "a file that came with several later numbers": [
      { "2.5.0": {}, "2.5.1": a({ f: "2.6", g: "2.7" }), "2.6.0": {}, "2.7.0": {} },
      "0 of 2",
    ],
    "but not two guesses at the next release": [
      { "2.5.0": {}, "2.5.1": a({ f: "2.6", g: "3.0" }), "2.6.0": {}, "3.0.0": {} },
      "shipped-earlier 2.5.1",
      "shipped-earlier 2.5.1",
      "0 of 2",
    ],
    "not a file where most numbers fit, beside two that are far ahead": [
      {
        "1.3.0": {},
        "1.4.0": a({ f: "1.4", g: "1.4", h: "1.3" }),
        main: a({ f: "1.4", g: "1.4", h: "1.3", i: "1.7", j: "1.8" }),
      },
      "not-in-release 1.4.0",
      "2 of 5",
    ],
    "a bundled library, some of whose numbers fit by chance": [
      { "3.0.0": {}, "3.1.0": a(many("f", ["3.0", "4.0", "4.0", "4.3", "4.13"])), "3.2.0": {} },
      "0 of 5",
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
    "a file with a @version that the project never had": [
      { "1.0.0": {}, "1.1.0": {}, "1.2.0": { "a.js": `/**\n * @version 1.1.15\n */\n\n${early}` } },
      "0 of 1",
    ],
    ...Object.fromEntries(
      ["1.0", "1.2.0", "$Id$"].map((version) => [
        `but not one with @version ${version}`,
        [
          { "1.0.1": {}, "1.1.0": {}, "1.2.0": { "a.js": `/**\n * @version ${version}\n */\n\n${early}` } },
          "not-in-release 1.2.0",
          "0 of 1",
        ],
      ]),
    ),
    "a folder with its own version": [
      {
        "1.0.0": {},
        "1.1.0": {},
        "1.2.0": { "addon/a.js": early, "addon/package.json": '{"version":"1.1.0"}' },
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
    "not a module with the project's version": [
      { "1.0.0": {}, "1.1.0": {}, "1.2.0": { "core/a.js": early, "core/pom.xml": pom("1.2.0")["pom.xml"] } },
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

  test("one never accuses", async () => {
    expect(await outcome(branched({ f: "1.1" }, { f: "1.1" }))).toEqual(["1 of 1"]);
    expect(await outcome(branched({ f: "1.0.1" }, { g: "" }))).toEqual(["0 of 1"]);
  });

  test("one may clear, on either branch", async () => {
    const project = branched({ f: "1.0.1" }, { f: "1.0.1" });
    expect(await outcome(project)).toEqual(["1 of 1"]);
    project.git("switch", "old");
    expect(
      await outcome(
        project.commit("feat: g", { ...a({ f: "1.0.1", g: "1.0.2" }), ...listing("1.0.1", "1.0.0") }),
      ),
    ).toEqual(["2 of 2"]);
  });
});

test("what is only doubtful is a notice", async () => {
  const { ok, notices } = await audit(history({ "1.0.0": {}, "1.1.0": {}, main: a({ f: "1.1", g: "1.7" }) }));
  expect(ok).toBe(true);
  expect(notices).toEqual([
    expect.stringMatching(
      /^a\.js:1: f .* 1\.1\.0 does not have it\. That is right only if it ships in a patch/,
    ),
    expect.stringMatching(/^a\.js:3: g .* further than the next release after 1\.1\.0/),
  ]);
});

test("a number among a maintenance line's releases is not held against the main line's", async () => {
  const project = importHistory(folder().init(), [
    { files: listing("1.1.0"), tag: "v1.1.0" },
    { files: { ...a({ f: "1.1.1" }), ...listing("2.0.0", "1.1.0") }, tag: "v2.0.0" },
    { files: a({ f: "1.1.1" }), tag: "v1.2.0", branch: "old", from: 1 },
  ]);
  expect(await outcome(project)).toEqual(["0 of 1"]);
});
