import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { check } from "../../src/tooling.js";
import { bump, IS_WINDOWS, packageJson, released, table } from "../helpers.js";
import { CONVENTIONAL, fails, releaseIt, semanticRelease, succeeds } from "../tools/helpers.js";

const PAGE = readFileSync(join(PACKAGE_ROOT, "docs/release-tools.md"), "utf8");
const recipe = (heading) => /```\w+\n([^]*?)```/.exec(PAGE.slice(PAGE.indexOf(`# ${heading}\n`)))?.[1] ?? "";

const withScripts = (text) => packageJson("1.4.0", JSON.parse(text));
const withNotes = (project) => bump(project, "1.5.0", "zip");
const shell = (project, text) => project.run("sh", ["-ec", text]);
const thenTag = (command) => `${command}\ngit commit --all --allow-empty --message release; git tag v1.5.0`;
const runReleaseIt = (project, text) =>
  releaseIt(project.commit("chore: wire", { ".release-it.json": text }), "minor");
const runSemanticRelease = (project, text) =>
  semanticRelease(project.commit("chore: wire", { ".releaserc.json": text }));

const runChangesets = (project, text) =>
  shell(
    project.commit("chore: wire", {
      ...withScripts(text.replace("changeset publish", "changeset tag")),
      "CHANGELOG.md": null,
      ".changeset/config.json": { privatePackages: { version: true, tag: true } },
      ".changeset/a.md": "---\nacme: minor\n---\n\nzip\n",
    }),
    "npm run version-packages; git add --all; git commit --message release; npm run release",
  );

test.skipIf(IS_WINDOWS).each([
  ["release-it", runReleaseIt],
  ["release-it, as a hook", runReleaseIt],
  ["semantic-release", runSemanticRelease],
  ["On a protected branch", runSemanticRelease],
  ["changesets", runChangesets],
  [
    "release-please",
    (project, text) => shell(withNotes(project).commit("chore: release 1.5.0"), `${text}git tag v1.5.0`),
  ],
  [
    "npm version",
    (project, text) =>
      withNotes(project).commit("chore: wire", withScripts(text)).run("npm", ["version", "minor"]),
  ],
  ["Any other script", (project, text) => shell(withNotes(project), thenTag(text))],
])("with the recipe under %j, a release has every pending pin stamped, or fails", async (heading, run) => {
  const withFloors = (keyword) =>
    released(table({ zip: "next", other: { since: "next", keyword } }))
      .commit("feat: zip")
      .addRemote()
      .link(CONVENTIONAL, "@semantic-release/changelog", "@semantic-release/git");

  const refused = withFloors("tar");
  expect(run(refused, recipe(heading))).toMatchObject(fails(/keyword-missing/));
  expect(refused.git("tag", "--list", "v1.5.0")).toBe("");

  const project = withFloors("zip");
  expect(run(project, recipe(heading))).toMatchObject(succeeds);
  // With no plugin to commit them, the pins are only in what is published.
  const isCommitted = heading !== "On a protected branch";
  const shipped = isCommitted ? project.git("show", "v1.5.0:src/floors.ts") : project.read("src/floors.ts");
  expect(shipped.match(/(?<=since: ")[^"]+/g)).toEqual(["1.5.0", "1.5.0"]);
  expect(await check(project)).toMatchObject({ ok: true, newest: "1.5.0", proven: true });
});

test.skipIf(IS_WINDOWS)("the preview command judges the squash title", () => {
  const project = released().link();
  project.git("switch", "--create", "feature");
  expect(shell(project.commit("wip", table({ zip: "next" })), recipe("preview"))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Would stamp 1.5.0"),
  });
});
