import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../scripts/lib/scratch.mjs";
import { released } from "./helpers.js";
import { CONVENTIONAL, releaseIt, succeeds } from "./tools/helpers.js";

test("this project's changelog leaves out mends to work that no release has", () => {
  const { git, npm, plugins } = JSON.parse(readFileSync(join(PACKAGE_ROOT, ".release-it.json"), "utf8"));
  const config = { git, npm, plugins: { [CONVENTIONAL]: plugins[CONVENTIONAL] } };
  const project = released({ ".release-it.json": config }).link(CONVENTIONAL);
  for (const type of ["feat", "fix", "perf"])
    project.commit(`${type}(unreleased): hidden`).commit(`${type}(cli): shown ${type}`);
  expect(releaseIt(project.commit("docs: hidden"))).toMatchObject(succeeds);
  expect(project.read("CHANGELOG.md")).toMatch(/shown feat[^]*shown fix[^]*shown perf/);
  expect(project.read("CHANGELOG.md")).not.toContain("hidden");
});
