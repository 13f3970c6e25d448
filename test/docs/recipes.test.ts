// Runs what the docs show.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { parseTable } from "../../src/claims/floors/read-table.js";
import { FINDING_CODES } from "../../src/reporters/finding.js";
import { check, cut } from "../../src/tooling.js";
import { bump, IS_WINDOWS, packageJson, release, released, repository, table } from "../helpers.js";

const page = (file) => readFileSync(join(PACKAGE_ROOT, file), "utf8");
const RECIPES = page("docs/recipes.md");
const blockAfter = (text, heading) =>
  /```\w+\n([^]*?)```/.exec(text.slice(text.indexOf(`# ${heading}\n`)))?.[1] ?? "";
const recipe = (heading) => blockAfter(RECIPES, heading);
const withScripts = (heading) => packageJson("1.4.0", JSON.parse(recipe(heading)));

const releaseIt = (heading) => (project) =>
  project
    .commit("chore: wire", { ".release-it.json": recipe(heading) })
    .tool("release-it", ["minor", "--ci"]);
const withNotes = (project) => bump(project, "1.5.0", "zip");

test.each([
  ["release-it", releaseIt("release-it")],
  ["release-it, as a hook", releaseIt("release-it, as a hook")],
  [
    "semantic-release",
    (project) => {
      project.commit("chore: wire", { ".releaserc.json": recipe("semantic-release") });
      return project.tool("semantic-release", [
        "--no-ci",
        "--repository-url",
        pathToFileURL(project.path("../remote.git")).href,
      ]);
    },
  ],
  [
    "changesets",
    (project) =>
      project
        .commit("chore: wire", {
          ...withScripts("changesets"),
          "CHANGELOG.md": null,
          ".changeset/config.json": {},
          ".changeset/a.md": "---\nacme: minor\n---\n\nzip\n",
        })
        .run("npm", ["run", "version-packages"]),
  ],
  [
    "npm version",
    (project) =>
      withNotes(project).commit("chore: wire", withScripts("npm version")).run("npm", ["version", "minor"]),
  ],
  [
    "Any other script",
    (project) => withNotes(project).cli(recipe("Any other script").trim().split(" ").slice(1)),
  ],
])("the recipe for %s stamps a release", async (_name, run) => {
  const project = released(table({ zip: "next" }))
    .commit("feat: zip")
    .addRemote();
  project.link("@release-it/conventional-changelog", "@semantic-release/changelog", "@semantic-release/git");
  expect(run(project)).toMatchObject({ status: 0 });
  expect(await check(project)).toMatchObject({ ok: true, floors: [{ since: "1.5.0", status: "released" }] });
});

test.each([
  ["Node", "doc/api/fs.md"],
  ["Rust", "library/core/src/lib.rs"],
  ["CPython", "Doc/library/os.rst"],
  ["Jenkins", "core/src/Main.java"],
  ["RuboCop", "config/default.yml"],
  ["WordPress", "includes/load.php"],
])("the entry for %s's convention stamps what the docs say", async (name, file) => {
  const row = RECIPES.split("\n").find((line) => line.startsWith(`| ${name} |`)) ?? "";
  const [entry, before, after] = Array.from(row.matchAll(/`(.*?)`/g), (match) => match[1]);
  const project = repository({
    "release-floors.json": { placeholders: [JSON.parse(entry)] },
    [file]: `${before}\n`,
  });
  await cut({ cwd: project.dir, release: "1.10.0" });
  expect(project.read(file)).toBe(`${after}\n`);
});

test.skipIf(IS_WINDOWS).each([
  [
    "GitHub",
    "TITLE",
    parse(page("docs/recipes/github-workflow.yml")).jobs.floors.steps.map(({ run }) => run),
  ],
  ["GitLab", "CI_MERGE_REQUEST_TITLE", parse(recipe("GitLab CI")).floors.script],
])("the %s steps judge a pull request's title as text", (_name, variable, steps) => {
  const project = released().link();
  project.git("switch", "--create", "feature");
  project.commit("wip", table({ zip: "next" }));
  const script = steps.filter((step) => step?.includes("release-floors")).join(" && ");
  const statusWith = (title) => project.run("sh", ["-c", script], { [variable]: title }).status;
  expect([`feat: zip "$(exit 7)" \`x\``, "--help"].map(statusWith)).toEqual([0, 1]);
});

test.skipIf(IS_WINDOWS)("the pre-commit hook stops a broken pin", () => {
  const project = released({ "../hook": recipe("A pre-commit hook") }).link();
  expect(project.run("sh", ["../hook"]).status).toBe(0);
  expect(project.write(table({ zip: "9.0.0" })).run("sh", ["../hook"]).status).toBe(1);
});

test("the README's red message is a real one", () => {
  const project = release(released(table({ zipImport: { since: "1.5.0", keyword: "zip" } })), "1.4.1");
  expect(project.cli().stdout).toContain(/```text\n([^]*?)```/.exec(page("README.md"))?.[1]);
});

test("the reference's table is valid, and every finding has its entry", async () => {
  const text = blockAfter(page("docs/reference.md"), "The table");
  expect((await parseTable({ file: "floors.ts", path: "", text })).floors).toHaveLength(4);
  expect(page("docs/findings.md").match(/(?<=^\| `)[\w-]+/gm)).toEqual(FINDING_CODES);
});

test("every link in the docs leads to a file and a heading", () => {
  const files = [
    "README.md",
    ...readdirSync(join(PACKAGE_ROOT, "docs"))
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ];
  const broken = files.flatMap((file) =>
    [...page(file).matchAll(/\]\(([^#)]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(file), path) : file;
      const heading = new RegExp(`^#+ ${anchor?.replaceAll("-", " ")}$`, "im");
      return existsSync(join(PACKAGE_ROOT, target)) && (!anchor || heading.test(page(target)))
        ? []
        : `${file} ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
