import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { check } from "../../src/tooling.js";
import { released, table } from "../helpers.js";

const ANALYZER = "@semantic-release/commit-analyzer";
const NOTES = "@semantic-release/release-notes-generator";
const CHANGELOG = "@semantic-release/changelog";
const OWN = "release-floors/semantic-release";
const git = (...assets) => ["@semantic-release/git", { assets: ["CHANGELOG.md", ...assets] }];
const WIRED = [ANALYZER, NOTES, CHANGELOG, OWN, git("src/**")];

function pending(subject, plugins, files = {}) {
  const project = released().link(CHANGELOG, "@semantic-release/git");
  project.git("tag", "--delete", "v1.3.0");
  const repositoryUrl = pathToFileURL(project.path("../remote.git")).href;
  const config = { branches: ["main"], repositoryUrl, plugins };
  project.git("reset", "--quiet", "--hard", "v1.4.0");
  return project
    .commit(subject, { ...table({ zip: "next" }), ".releaserc.json": config, ...files })
    .addRemote();
}

const semanticRelease = (project, ...args) => project.tool("semantic-release", ["--no-ci", ...args]);

test("it stamps the pin in the commit that is tagged", async () => {
  const project = pending("fix: read zip files", WIRED);
  expect(semanticRelease(project, "--dry-run").output).toContain("Would stamp 1.4.1");
  expect(project.git("status", "--porcelain")).toBe("");
  expect(semanticRelease(project).status).toBe(0);
  expect(project.git("--git-dir=../remote.git", "show", "v1.4.1:src/floors.ts")).toContain(`since: "1.4.1"`);
  expect(await check(project)).toMatchObject({ ok: true, proven: true, newest: "1.4.1" });
});

test.each([
  ["the notes lack the keyword", "feat: archives", WIRED, /keyword-missing/],
  [
    "the table is not among the assets",
    "feat: zip",
    [ANALYZER, NOTES, CHANGELOG, OWN, git()],
    /not-in-commit[^]*add "src\/floors.ts" to the "assets"/,
  ],
  ["nothing commits the table", "feat: zip", [ANALYZER, NOTES, OWN], /list @semantic-release\/git after/],
  [
    "it is listed before the notes",
    "feat: zip",
    [ANALYZER, OWN, NOTES, git("src/**")],
    /after the plugin that generates them/,
  ],
])("it refuses when %s", (_why, subject, plugins, message) => {
  const project = pending(subject, plugins);
  expect(semanticRelease(project)).toMatchObject({ status: 1, output: expect.stringMatching(message) });
  expect([project.git("status", "--porcelain"), project.git("tag")]).toEqual(["", "v1.4.0"]);
});

test("it stops before the tag when the git plugin drops a file without a word", () => {
  const project = pending("feat: zip", WIRED, {
    "release-floors.json": { mirrors: "src/*.md" },
    "src/é.md": "next floor:zip\n",
  });
  expect(semanticRelease(project)).toMatchObject({
    status: 1,
    output: expect.stringContaining("src/é.md: the release commit missed"),
  });
  expect(project.git("tag")).toBe("v1.4.0");
});
