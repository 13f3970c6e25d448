import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../scripts/lib/scratch.mjs";
import { assertFloors } from "../src/tooling.js";
import { bump, repository, table } from "./helpers.js";

test("this repository's floors are true", async () => {
  await expect(assertFloors({ cwd: PACKAGE_ROOT })).resolves.toBeUndefined();
});

test("its release set-up, in a clone with no tags, lists only what is new", () => {
  const own = (file) => readFileSync(PACKAGE_ROOT + file, "utf8");
  const project = repository({
    ...table(),
    "scripts/restore-tags.mjs": own("scripts/restore-tags.mjs"),
    ".release-it.json": own(".release-it.json").replace(
      "./dist/plugins/release-it.js",
      "release-floors/release-it",
    ),
  }).link("@release-it/conventional-changelog");
  bump(project.commit("feat: the first feature"), "0.1.0").commit("chore: release 0.1.0");
  project.commit("feat: read zip files", table({ zip: "next" }));

  expect(project.tool("release-it", ["minor", "--ci"])).toMatchObject({ status: 0 });
  expect(project.git("tag")).toBe("v0.1.0\nv0.2.0");
  expect(project.read("CHANGELOG.md").match(/read zip files|the first feature/g)).toEqual(["read zip files"]);
  expect(project.read("src/floors.ts")).toContain("0.2.0");
});
