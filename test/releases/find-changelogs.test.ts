import { expect, test } from "vitest";
import { carriesKeyword } from "../../src/tooling.js";
import { changelog, folder } from "../helpers.js";
import { history, pom, pyproject, releasesIn } from "./helpers.js";

const TAGS = "v1.4 v1.5";

test.each([
  ["History.md", "1.5 / 2024-03-01\n====\n\n* zip\n\n1.4 / 2024-01-01\n====\n\n* tar\n"],
  [
    "CHANGES.rst",
    "~~~~~~~\nChanges\n~~~~~~~\n\nVersion 1.5\n===========\n\nDevelopment\n-----------\n\n- ``zip``\n\nVersion 1.4\n===========\n\n.. zip\n   zip\n\n- :zip:`tar`\n",
  ],
  [
    "CHANGELOG.adoc",
    "= Changes\n\n== 1.5\n\nAs in 1.4\n----\n== 3.0\n----\n\n* zip\n\n== 1.4\n\n// zip\n* link:zip.html[tar]\n",
  ],
  ["History.rdoc", "=== 1.5 / 2024-03-01\n\n* zip\n\n=== 1.4\n\n* tar\n"],
  [
    "NEWS",
    "* Noteworthy changes in release 1.5 (2024-03-01) [stable]\n\n  zip\n\n* Noteworthy changes in release 1.4 (2024-01-01)\n\n  tar\n",
  ],
  [
    "ChangeLog",
    "Changes in 1.6 (xx Jan 2025)\n- a\n\nChanges in 1.5 (1 Mar 2024)\n- zip\n\nChanges in 1.4 (1 Jan 2024)\n- tar\n",
  ],
  [
    "CHANGES",
    "CHANGES FROM 1.5 TO 1.6\n\n* a\n\nCHANGES FROM 1.4 TO 1.5\n\n* zip\n\nCHANGES FROM 1.3 TO 1.4\n\n* tar\n",
  ],
  [
    "RELEASE-NOTES.txt",
    "Acme Core 1.5 Release Notes\n-----\n\no zip\n\n     Acme Core 1.4 RELEASE NOTES\n\no tar\n",
  ],
  ["NEWS.txt", "Changes in acme from 1.4 to 1.5:\n\n* zip\n\nChanges in acme from 1.3 to 1.4:\n\n* tar\n"],
  ["docs/release_notes.md", "## 1.5.0\n\n- zip\n\n## 1.4.0\n\n- tar\n"],
])("%s is found and read", async (file, text) => {
  const project = history(TAGS);
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`, text.replaceAll("\n", "\r")]) {
    const { changelog: found, notes } = await releasesIn(project.write({ [file]: saved }));
    expect(found).toBe(file);
    expect([...notes].map(([version, shown]) => [version, carriesKeyword(shown(), "zip")])).toEqual([
      ["1.5", true],
      ["1.4", false],
    ]);
  }
});

test.each([
  [{ "CHANGELOG.md": "## 1.4\n", NEWS: "## 1.5\n" }, "CHANGELOG.md"],
  [{ ChangeLog: "## 1.4\n", NEWS: "## 1.5\n" }, "NEWS"],
  [
    { "CHANGELOG.md": "See the manual.\n", "docs/source/changes.rst": "1.5\n===\n" },
    "docs/source/changes.rst",
  ],
  [{ NEWS: Buffer.from("1.5 (2024-03-01)\n- Gr\u00fc\u00dfe\n", "latin1") }, "NEWS"],
])("of several files, the one with the releases counts: %#", async (files, expected) => {
  expect(await releasesIn(history(TAGS, files))).toMatchObject({
    changelog: expected,
    changelogNotice: undefined,
  });
});

test.each([
  ["CHANGELOG.md", "See the releases page.\n"],
  ["CHANGES", "2024-03-01  A. Author\n\n\t* zip.c: new\n"],
  ["NEWS.md", "## Ubuntu 24.04\n\n## Ubuntu 22.04\n"],
  ["HISTORY.txt", Buffer.from("\uFEFF1.5 (2024-03-01)\n", "utf16le")],
])("a %s that lists no release is never passed off as checked", async (file, text) => {
  const project = history(TAGS, { [file]: text, "floors.json": { zip: { since: "1.5", keyword: "zip" } } });
  expect(project.cli().output).toContain(`${file} lists none of this project's releases`);
});

test.each([
  "## 1.6 (pending)",
  "## 1.6 - In Development",
  "## [1.6] - YYYY-MM-DD",
  "## 1.6 (20XX-XX-XX)",
  "## 1.6 (2026-00-00)",
  "## Upcoming release: 1.6",
  "## 1.6.dev0",
  "## 1.6\n\n*Not yet released*",
  "## 1.6\n\nRelease date: TBD",
  "Changes in 1.6\n~~~~~\nReleased: not yet",
])("%j is a draft", async (heading) => {
  const files = {
    "pyproject.toml": pyproject("1.5"),
    "CHANGES.md": `${heading}\n\n- zip\n\n## 1.5 - Pending requests\n`,
  };
  const { notes, drafts } = await releasesIn(folder(files));
  expect([[...notes.keys()], [...drafts.keys()]]).toEqual([["1.5"], ["1.6"]]);
});

test("the section of the version in development is a draft", async () => {
  const files = { "pom.xml": pom("1.6-SNAPSHOT"), ...changelog({ 1.6: "zip", 1.5: "tar" }) };
  const { notes, drafts } = await releasesIn(history(TAGS, files));
  expect([[...notes.keys()], [...drafts.keys()]]).toEqual([["1.5"], ["1.6"]]);
});

test("a date is a release only where releases are dates", async () => {
  const files = { "CHANGELOG.md": "## 2026.07.22\n\n## 2025.11.02\n\n## 1.5\n" };
  expect([...(await releasesIn(history(TAGS, files))).notes.keys()]).toEqual(["1.5"]);
  expect((await releasesIn(history("1.5 2025.11.02", files))).notes.size).toBe(3);
});

test("a heading's further versions are releases unless they are other modules'", async () => {
  const project = history("v1.5.1 v2.0.1", {
    "CHANGELOG.md": "## 2.0.1 / 1.5.1 / 0.9.0\n\n## 1.5.0, 1.4.9\n",
  });
  expect([...(await releasesIn(project)).notes.keys()]).toEqual(["2.0.1", "1.5.1", "1.5.0", "1.4.9"]);
});
