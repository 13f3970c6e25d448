import { expect, test } from "vitest";
import { carriesKeyword, parseChangelog } from "../../src/tooling.js";

const versions = (text, name?) => parseChangelog(text, { name }).map(({ version }) => version);

test.each([
  "## [1.5.0] - 2024-03-01",
  "# [1.5.0](https://example.invalid/compare/v1.4.0...v1.5.0) (2024-03-01)",
  "### v1.5.0",
  "##1.5.0",
  "## <small>1.5.0 (2024-03-01)</small>",
  "## VERSION 1.5",
  "## 2024-03-01 Version 1.5.0, @someone",
  "# acme 1.5.0",
  "## acme@1.5.0",
  "## [1.5.0] - 2024-03-01 [YANKED]",
  "1.5.0 / 2024-03-01\n==================",
  "Version 1.5.0\n-------------",
  "=== 1.5.0 / 2024-03-01",
  "v1.5.0 - March 1, 2024",
  "2024.03.01, Version 1.5.0 (Stable), 1cfa32f",
  "**1.5.0**",
  "<h2>1.5.0</h2>",
])("%j starts a release, however the file was saved", (heading) => {
  const text = `${heading}\n\n- Reads zip files.\n\n${heading.replace("1.5", "1.4")}\n\n- Upkeep.\n`;
  for (const saved of [
    text,
    `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    `# History\n\nAll changes.\n\n${text}`,
  ]) {
    const releases = parseChangelog(saved, { name: "acme" });
    expect(releases.map(({ version, notes }) => [version, carriesKeyword(notes, "zip")])).toEqual([
      ["1.5.0", true],
      ["1.4.0", false],
    ]);
  }
});

test.each([
  "## Unreleased\n\n- zip",
  "## 2.0.0 (unreleased)\n\n- zip",
  "## 2.0.0\n\nUnreleased\n\n- zip",
  "```md\n## 2.0.0\n```",
  "<!--\n## 2.0.0\n-->",
  "    ## 2.0.0",
  "- 2.0.0 is planned",
  "### Upgrading from 1.0.0",
  "### Node 18.0",
  "[2.0.0]: https://example.invalid",
  "## other@2.0.0\n\n- zip",
])("%j is no release", (text) => {
  expect(versions(`## 1.5.0\n\n- One.\n\n${text}\n\n## 1.4.0\n\n- Two.\n`, "acme")).toEqual([
    "1.5.0",
    "1.4.0",
  ]);
});

test("with no package name, a product's name carries over a change of style", () => {
  expect(versions("# acme 1.5.0\n\n## Node 18.0.0\n\nacme 1.4.0\n----------\n")).toEqual(["1.5.0", "1.4.0"]);
});

test("a heading may name several releases, and prereleases are releases", () => {
  expect(versions("## 1.5.1, 1.5.0\n\n## 1.5.0-rc.1\n")).toEqual(["1.5.1", "1.5.0", "1.5.0-rc.1"]);
});

test.each([
  ["[docs](https://example.invalid/zip)", false],
  ["see https://example.invalid/zip", false],
  ["[zip]: https://example.invalid", false],
  ["[docs][zip]", false],
  ["<!-- zip -->", false],
  ['<a href="zip">docs</a>', false],
  ["## Unreleased\n\nzip", false],
  ["[zip](https://example.invalid)", true],
  ["**zip:** faster", true],
  ["`<!-- zip -->`", true],
  ["### Zip", true],
  ["```\nzip\n```", true],
])("a reader sees zip in %j: %s", (markdown, seen) => {
  const [{ notes }] = parseChangelog(`## 1.5.0 (zip)\n\n${markdown}\n`);
  expect(carriesKeyword(notes, "zip")).toBe(seen);
});

test("a conflict marker in a changelog is an error", () => {
  expect(() => parseChangelog("## 1.5.0\n<<<<<<< HEAD\n")).toThrow(/:2: .*merge conflict/);
});

test.each(["##", "###"])("a Development subheading does not end the notes under %s", (marks) => {
  const text = `## Development\n\n- tar\n\n${marks} 1.5.0\n\n### Development\n\n- zip\n`;
  expect(parseChangelog(text)).toEqual([{ version: "1.5.0", notes: "### Development\n\n- zip" }]);
});

test("very long notes are shown as short ones are", () => {
  const item = "- [a](https://example.invalid) `<!-- b -->` <!-- c\nc -->\n";
  const notesOf = (times) => parseChangelog(`## 1.5.0\n${item.repeat(times)}`)[0].notes;
  expect(notesOf(20_000)).toBe(`${notesOf(1)} \n`.repeat(20_000).trim());
});
