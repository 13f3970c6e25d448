import { expect, test } from "vitest";
import { add, check, init } from "../../src/tooling.js";
import { changelog, json, packageJson, repository, table, verdicts } from "../helpers.js";

const CHANGESETS = {
  ".changeset/config.json": { baseBranch: "main", privatePackages: { version: true, tag: true } },
};
const changeset = (name, summary) => ({ ".changeset/one.md": `---\n"${name}": minor\n---\n\n${summary}\n` });

async function adopted(files) {
  const project = repository({
    ...packageJson("1.4.0"),
    ...changelog({ "1.4.0": "Start." }),
    ...files,
  }).link();
  project.git("tag", "v1.4.0");
  await init(project);
  await add({ cwd: project.dir, name: "zip", keyword: ["zip"] });
  return project.commit("feat: zip");
}

test("changesets, as init wires it", async () => {
  const project = await adopted({
    ...CHANGESETS,
    ...changeset("acme", "Reads archives."),
    "CHANGELOG.md": "# acme\n\n## 1.4.0\n",
  });
  expect(project.run("npm", ["run", "version-packages"])).toMatchObject({
    status: 1,
    output: expect.stringContaining("keyword-missing"),
  });
  project.git("reset", "--hard");

  expect(
    project.commit("docs: say zip", changeset("acme", "Reads zip.")).run("npm", ["run", "version-packages"])
      .status,
  ).toBe(0);
  project.commit("Version Packages").tool("@changesets/cli", ["tag"]);
  expect(project.git("show", "v1.5.0:floors.js")).toContain(`since: "1.5.0"`);
  expect(await check(project)).toMatchObject({ ok: true, proven: true });
});

test("changesets in a monorepo stamps only the package that it releases", async () => {
  const project = repository({
    ...CHANGESETS,
    ...packageJson("0.0.0", { workspaces: ["packages/*"] }),
  }).link();
  const [core, ui] = ["core", "ui"].map((name) =>
    project.sub(`packages/${name}`).write({ ...packageJson("1.0.0", { name }), ...table({ zip: "next" }) }),
  );
  const steps: string[] = [];
  for (const part of [core, ui])
    steps.push(...(await init(part)).notices.map((notice) => notice.split(" && ")[1]));
  const scripts = { bump: ["changeset version", ...steps].join(" && ") };
  project.commit("feat: zip", {
    ...changeset("core", "Reads zip."),
    ...packageJson("0.0.0", { workspaces: ["packages/*"], scripts }),
  });

  expect(project.run("npm", ["run", "bump"]).status).toBe(0);
  project.commit("Version Packages").git("tag", "core@1.1.0");
  expect(await check(core)).toMatchObject({ proven: true, floors: [{ since: "1.1.0", status: "released" }] });
  expect(await check(ui)).toMatchObject({ ok: true, floors: [{ since: "next" }] });
});

test("npm version, as init wires it", async () => {
  const project = await adopted({});
  expect(project.run("npm", ["version", "patch"])).toMatchObject({
    status: 1,
    output: expect.stringContaining("add a section for 1.4.1"),
  });
  expect(project.git("status", "--porcelain")).toBe("");

  project.commit("docs: notes", changelog({ "1.4.1": "Reads zip.", "1.4.0": "Start." }));
  expect(project.run("npm", ["version", "patch"]).status).toBe(0);
  expect(project.git("show", "v1.4.1:floors.js")).toContain(`since: "1.4.1"`);
  expect(await check(project)).toMatchObject({ ok: true, proven: true });
});

test("a project with no package.json and no changelog passes --release", () => {
  const project = repository({ "release-floors.json": { mirrors: "*.go" }, "zip.go": "package acme\n" });
  project.git("tag", "v1.4.0");
  project.cli(["init"]);
  project.cli(["add", "zip", "--keyword", "zip"]);
  project.commit("Read zip files", {
    "zip.go": `const ZipSince = "next" // floor:zip\n`,
    "../notes.txt": "Read zip files\n",
  });
  expect(project.cli(["--apply"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Pass it with --release"),
  });
  expect(verdicts(json(project, ["--apply", "--release", "1.5.0"]))).toEqual(["keyword-missing zip"]);

  expect(project.cli(["--apply", "--release", "1.5.0", "--notes-file", "../notes.txt"]).status).toBe(0);
  project.commit("Release 1.5.0").git("tag", "v1.5.0");
  expect(project.read("zip.go")).toContain(`"1.5.0"`);
  expect(json(project)).toMatchObject({ status: 0, proven: true });
});
