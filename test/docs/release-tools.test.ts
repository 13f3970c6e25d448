import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { check } from "../../src/tooling.js";
import { bump, IS_WINDOWS, packageJson, released, table } from "../helpers.js";
import { CONVENTIONAL, releaseIt, semanticRelease, succeeds } from "../tools/helpers.js";

const PAGE = readFileSync(join(PACKAGE_ROOT, "docs/release-tools.md"), "utf8");
const recipe = (heading) => /```\w+\n([^]*?)```/.exec(PAGE.slice(PAGE.indexOf(`# ${heading}\n`)))?.[1] ?? "";

const withScripts = (text) => packageJson("1.4.0", JSON.parse(text));
const withNotes = (project) => bump(project, "1.5.0", "zip");
const shell = (project, text) => project.run("sh", ["-c", text]);
const runReleaseIt = (project, text) =>
  releaseIt(project.commit("chore: wire", { ".release-it.json": text }), "minor");
const runSemanticRelease = (project, text) =>
  semanticRelease(project.commit("chore: wire", { ".releaserc.json": text }));

test.skipIf(IS_WINDOWS).each([
  ["release-it", runReleaseIt],
  ["release-it, as a hook", runReleaseIt],
  ["semantic-release", runSemanticRelease],
  ["On a protected branch", runSemanticRelease],
  [
    "changesets",
    (project, text) =>
      project
        .commit("chore: wire", {
          ...withScripts(text),
          "CHANGELOG.md": null,
          ".changeset/config.json": {},
          ".changeset/a.md": "---\nacme: minor\n---\n\nzip\n",
        })
        .run("npm", ["run", "version-packages"]),
  ],
  ["release-please", (project, text) => shell(withNotes(project).commit("chore: release 1.5.0"), text)],
  [
    "npm version",
    (project, text) =>
      withNotes(project).commit("chore: wire", withScripts(text)).run("npm", ["version", "minor"]),
  ],
  ["Any other script", (project, text) => shell(withNotes(project), text)],
])("the recipe under %j stamps a release", async (heading, run) => {
  const project = released(table({ zip: "next" }))
    .commit("feat: zip")
    .addRemote();
  project.link(CONVENTIONAL, "@semantic-release/changelog", "@semantic-release/git");
  expect(run(project, recipe(heading))).toMatchObject(succeeds);
  expect(await check(project)).toMatchObject({ ok: true, floors: [{ since: "1.5.0", status: "released" }] });
});

test.skipIf(IS_WINDOWS)("the preview command judges the squash title", () => {
  const project = released().link();
  project.git("switch", "--create", "feature");
  expect(shell(project.commit("wip", table({ zip: "next" })), recipe("preview"))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Would stamp 1.5.0"),
  });
});
