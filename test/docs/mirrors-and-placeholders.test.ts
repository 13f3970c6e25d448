// Runs what the page shows.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { cut } from "../../src/tooling.js";
import { SEMVER } from "../../src/versions/semver.js";
import { stamp } from "../../src/versions/stamp-format.js";
import { bump, released, repository, table } from "../helpers.js";

const PAGE = readFileSync(join(PACKAGE_ROOT, "docs/mirrors-and-placeholders.md"), "utf8");
const codeIn = (row) => Array.from(row.matchAll(/`(.*?)`/g), (match: string[]) => match[1]);
const rowsUnder = (heading) =>
  PAGE.slice(PAGE.indexOf(`| ${heading} |`))
    .split("\n\n", 1)[0]
    .split("\n")
    .slice(2);

async function stampedBy(name, file, version) {
  const [entry, before, after] = codeIn(rowsUnder("Convention").find((row) => row.startsWith(`| ${name} |`)));
  const project = repository({
    "release-floors.json": { placeholders: [JSON.parse(entry)] },
    [file]: before,
  });
  await cut({ cwd: project.dir, release: version });
  return [project.read(file), after];
}

test.each([
  ["Node", "doc/api/fs.md"],
  ["Rust", "library/core/src/lib.rs"],
  ["CPython", "Doc/library/os.rst"],
  ["Jenkins", "core/src/Main.java"],
  ["RuboCop", "config/default.yml"],
  ["WordPress", "includes/load.php"],
])("the entry for %s's convention stamps what the page says", async (name, file) => {
  const [actual, shown] = await stampedBy(name, file, "1.10.0");
  expect(actual).toBe(shown);
});

test.each([
  ["CPython", "Doc/library/os.rst"],
  ["Jenkins", "core/src/Main.java"],
])("the entry for %s does not credit a patch's feature to its minor", async (name, file) => {
  expect((await stampedBy(name, file, "2.21.3"))[0]).toMatch(/ 2\.21\.3$/);
});

test.each(rowsUnder("Format").map(codeIn))("%s writes what the page says", (format, ...shown) => {
  expect(["2.22.0", "2.21.3", "3.0.0-rc.1"].map((version) => stamp(format, version, SEMVER))).toEqual(shown);
});

test.each(rowsUnder("Line").map(codeIn))(
  "the mirror in %s moves as the page says",
  async (line, since, after) => {
    const project = released({
      ...table({ zip: { since, keyword: "zip", mirrors: ["a"] } }),
      a: `${line} floor:zip`,
    });
    await cut({ cwd: bump(project, "1.6.0", "zip").dir });
    expect(project.read("a")).toBe(`${after} floor:zip`);
  },
);
