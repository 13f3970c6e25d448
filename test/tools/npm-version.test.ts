import { expect, test } from "vitest";
import { add, check, init } from "../../src/tooling.js";
import { changelog, packageJson, repository } from "../helpers.js";
import { fails, previewAndRelease, succeeds } from "./helpers.js";

async function adopted() {
  const project = repository({ ...packageJson("1.4.0"), ...changelog({ "1.4.0": "Start." }) }).link();
  project.git("tag", "v1.4.0");
  await init(project);
  await add({ cwd: project.dir, name: "zip", keyword: ["zip"] });
  return project.commit("feat: zip");
}

const npmVersion = (project, ...args) => project.run("npm", ["version", ...args]);
const notes = (text) => changelog({ "1.4.1": text, "1.4.0": "Start." });

test("it is refused before the bump, and stamps the commit that it tags", async () => {
  const project = await adopted();
  expect(npmVersion(project, "patch")).toMatchObject(fails(/add a section for 1.4.1/));
  expect(project.git("status", "--porcelain")).toBe("");

  const patch = () => npmVersion(project, "patch");
  expect(await previewAndRelease(project.commit("docs: a", notes("Archives.")), patch)).toEqual([
    "refused",
    "refused",
  ]);
  expect(await previewAndRelease(project.commit("docs: b", notes("Reads zip.")), patch)).toEqual([
    "1.4.1",
    "1.4.1",
  ]);
  expect(project.git("show", "v1.4.1:floors.js")).toContain(`since: "1.4.1"`);
  expect(await check(project)).toMatchObject({ ok: true, proven: true });
});

test("a version that is already tagged is only guarded", async () => {
  const project = await adopted();
  expect(npmVersion(project, "1.4.0", "--allow-same-version", "--no-git-tag-version")).toMatchObject(
    succeeds,
  );
  project.commit("chore: no version", {
    "package.json": project.read("package.json").replace("1.4.0", "0.0.0"),
  });
  expect(npmVersion(project, "from-git", "--no-git-tag-version")).toMatchObject(succeeds);
  expect(project.read("package.json")).toContain(`"version": "1.4.0"`);
  expect(project.read("floors.js")).toContain(`since: "next"`);
});

const STAMP = "release-floors --apply && git add --update";

test.each([
  [
    { preversion: "npm test" },
    { preversion: "npm test && release-floors --apply --dry-run", version: STAMP },
  ],
  [{ version: "make notes # it's slow" }, { version: `make notes && ${STAMP} # it's slow` }],
  [{ version: `(cd docs; echo "#1");` }, { version: `(cd docs; echo "#1") && ${STAMP};` }],
])("init chains onto %j", async (scripts, expected) => {
  const project = repository(packageJson("1.0.0", { scripts }));
  await init(project);
  expect(JSON.parse(project.read("package.json")).scripts).toEqual(expected);
  expect((await init(project)).changes).toEqual([]);
});
