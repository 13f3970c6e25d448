import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { withTables } from "../../scripts/lib/doc-tables.mjs";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { parseTable } from "../../src/claims/floors/read-table.js";
import { carriesKeyword } from "../../src/tooling.js";
import { bump, released, table } from "../helpers.js";

const page = (file) => readFileSync(join(PACKAGE_ROOT, file), "utf8");

test("the README's cut is a real one", () => {
  const project = bump(released(table({ zipImport: { since: "next", keyword: "zip" } })), "1.5.0", "zip");
  expect(page("README.md")).toContain(project.cli(["--apply"]).stdout.split("\n  Used:")[0]);
});

test("the reference's table is valid", async () => {
  const text = /```ts\n([^]*?)```/.exec(page("docs/reference.md"))?.[1] ?? "";
  expect((await parseTable({ file: "floors.ts", path: "", text })).floors).toHaveLength(2);
});

test("the reference's keywords match as it says", () => {
  const rows = /### Keywords[^]*?\|---.*\n([^]*?)\n\n/.exec(page("docs/reference.md"))?.[1].split("\n") ?? [];
  expect(rows).toHaveLength(2);
  for (const row of rows) {
    const [keywords, ...examples] = row
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim().split(", "));
    const matched = examples.map((words) => words.filter((word) => carriesKeyword(word, keywords)));
    expect(matched).toEqual([examples[0], []]);
  }
});

test("the tables that are made from the code are current", () => {
  const pages = readdirSync(join(PACKAGE_ROOT, "docs")).filter((name) => name.endsWith(".md"));
  for (const name of pages) expect(page(`docs/${name}`)).toBe(withTables(page(`docs/${name}`)));
});

test("no type name means two things", () => {
  const files = readdirSync(join(PACKAGE_ROOT, "src"), { recursive: true }).filter((name) =>
    String(name).endsWith(".ts"),
  );
  const names = files.flatMap(
    (file) => page(`src/${String(file)}`).match(/(?<=^(?:export )?(?:interface|type|class) )\w+/gm) ?? [],
  );
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});

test("every source file that the architecture names exists", () => {
  const paths = page("docs/architecture.md").match(/(?<=`)[\w-]+\/[\w/-]+\.ts(?=`)/g) ?? [];
  expect(paths.length).toBeGreaterThan(5);
  expect(paths.filter((path) => !existsSync(join(PACKAGE_ROOT, "src", path)))).toEqual([]);
});

test("every link in the docs leads to a file and a heading", () => {
  const pages = readdirSync(join(PACKAGE_ROOT, "docs")).filter((name) => name.endsWith(".md"));
  const anchorsOf = (file) =>
    Array.from(page(file).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = ["README.md", "CHANGELOG.md", ...pages.map((name) => `docs/${name}`)].flatMap((file) =>
    [...page(file).matchAll(/\]\((?!https:)([^#)]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(file), path) : file;
      return existsSync(join(PACKAGE_ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${file} ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
