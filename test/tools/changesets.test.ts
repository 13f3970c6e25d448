import { describe, expect, test } from "vitest";
import { add, check, cut, init, preview } from "../../src/tooling.js";
import { changelog, packageJson, repository, verdicts } from "../helpers.js";
import { fails, previewAndRelease, succeeds } from "./helpers.js";

const settings = (more = {}) => ({
  ".changeset/config.json": { baseBranch: "main", privatePackages: { version: true, tag: true }, ...more },
});
const changeset = (summary, type = "minor", name = "acme") => ({
  [`.changeset/${name.replace(/\W/g, "")}.md`]: `---\n"${name}": ${type}\n---\n\n${summary}\n`,
});
const changesets = (project, ...args) => project.tool("@changesets/cli", args);
const version = (project) => project.run("npm", ["run", "version-packages"]);

/** The version step, the commit unless changesets made one, and the tags. */
function releaseAll(project, step = version) {
  const result = step(project);
  if (result.status !== 0) return result;
  if (!project.read(".changeset/config.json").includes(`"commit"`)) project.commit("Version Packages");
  return changesets(project, "tag");
}

async function adopted(config = {}, fields = {}) {
  const files = {
    ...packageJson("1.4.0", fields),
    "CHANGELOG.md": "# acme\n\n## 1.4.0\n",
    ...settings(config),
  };
  const project = repository(files).link("@changesets/cli");
  project.git("tag", "v1.4.0");
  await init(project);
  await add({ cwd: project.dir, name: "zip", keyword: ["zip"] });
  return project;
}

test.each([
  ["a keyword that only a commit has", "feat: zip", changeset("Reads archives."), "refused"],
  [
    "a keyword that only a changeset has",
    "wip",
    changeset("Reads archives.\n\nSuch as zip.", "patch"),
    "1.4.1",
  ],
  [
    "pre mode",
    "wip",
    {
      ...changeset("Reads zip."),
      ".changeset/pre.json": { mode: "pre", tag: "beta", initialVersions: { acme: "1.4.0" }, changesets: [] },
    },
    "1.5.0-beta.0",
  ],
])("preview and changesets agree on %s", async (_name, subject, files, outcome) => {
  const project = (await adopted()).commit(subject, files);
  expect(await previewAndRelease(project, releaseAll)).toEqual([outcome, outcome]);
});

test("preview says which changeset needs the word", async () => {
  const project = (await adopted()).commit("feat: zip");
  expect((await preview(project)).findings).toMatchObject([
    { fix: expect.stringContaining("changeset add") },
  ]);
  project.write(changeset("Reads archives."));
  expect((await preview(project)).findings[0].message).toContain("The notes come from .changeset/acme.md");
});

test(`with "commit": true the tag has the stamp, and other changes stay out of it`, async () => {
  const project = (await adopted({ commit: true })).commit("wip", {
    ...changeset("Reads zip."),
    "a.txt": "a",
  });
  expect(releaseAll(project.write({ "a.txt": "b" }))).toMatchObject(succeeds);
  expect(project.git("show", "v1.5.0:floors.js")).toContain(`since: "1.5.0"`);
  expect(project.git("log", "-1", "--format=%B")).toContain("[skip ci]");
  expect(project.git("status", "--porcelain")).toBe(" M a.txt");
  expect(await check(project)).toMatchObject({ ok: true, proven: true });
});

test.each([{}, { commit: true }])(
  "with no changesets the cut fails nothing and changes nothing: %j",
  async (config) => {
    const project = (await adopted(config)).commit("feat: zip");
    const head = project.git("rev-parse", "HEAD");
    // changesets 2 exits 0 here, and changesets 3 exits 1 by itself.
    expect(version(project).status).toBe(changesets(project, "version").status);
    expect([project.git("rev-parse", "HEAD"), project.git("status", "--porcelain")]).toEqual([head, ""]);
  },
);

test("a snapshot passes and stamps no pin", async () => {
  const project = (await adopted()).commit("wip", changeset("Reads archives."));
  expect(changesets(project, "version", "--snapshot", "canary")).toMatchObject(succeeds);
  expect(project.cli(["--apply"])).toMatchObject(succeeds);
  expect(project.read("floors.js")).toContain(`since: "next"`);
});

const CUT = "release-floors --apply --if-bumped";

test.each([
  ["changeset version && npm install", `changeset version && ${CUT} && npm install`],
  ["changeset version # then commit", `changeset version && ${CUT} # then commit`],
  [
    "pnpm changeset version --ignore 'a b' 2>&1; ls",
    `pnpm changeset version --ignore 'a b' 2>&1 && ${CUT}; ls`,
  ],
  ["(npx @changesets/cli version)", `(npx @changesets/cli version && ${CUT})`],
  ["changeset version # release-floors --apply", `changeset version && ${CUT} # release-floors --apply`],
  ["changeset version && release-floors --apply", `changeset version && ${CUT}`],
  [`changeset version && ${CUT} --cwd "a" && ${CUT} --cwd b && ls`, `changeset version && ${CUT} && ls`],
])("init wires %j, and leaves the scripts that release nothing", async (before, after) => {
  const others = {
    canary: "changeset version --snapshot canary",
    help: `echo "changeset version" # changeset version`,
  };
  const project = repository({
    ...packageJson("1.0.0", { scripts: { ...others, bump: before } }),
    ...settings(),
  });
  await init(project);
  expect(JSON.parse(project.read("package.json")).scripts).toEqual({ ...others, bump: after });
  expect((await init(project)).changes).toEqual([]);
});

test.each([
  ["changesets/action@v1", "version"],
  ["changesets/action@v2", "version-script"],
  ["changesets/action@0123abc # v1.5.3", "version"],
  ["changesets/action/version@v2", "script"],
])("init says when %s would skip the script", async (uses, input) => {
  const workflow = (inputs) => ({
    ".github/workflows/release.yml": `jobs:\n  a:\n    steps:\n      - uses: ${uses}\n        with: { ${inputs} }\n`,
  });
  const project = repository({ ...packageJson("1.0.0"), ...settings(), ...workflow(""), "yarn.lock": "" });
  const line = `${input}: yarn run version-packages`;
  expect((await init(project)).notices).toEqual([
    expect.stringContaining(` ${line}\nBefore "changeset publish"`),
  ]);
  expect((await init(project.write(workflow(line)))).notices).toEqual([]);
});

test("a stale version pull request is not tagged, and the fix that is printed works", async () => {
  const scripts = { release: "changeset tag", canary: "changeset publish --no-git-tag" };
  const project = await adopted({}, { scripts });
  expect(JSON.parse(project.read("package.json")).scripts.canary).toBe(scripts.canary);
  project.commit("feat: zip").commit("Version Packages", {
    "package.json": project.read("package.json").replace("1.4.0", "1.4.1"),
    ...changelog({ "1.4.1": "A crash.", "1.4.0": "Start." }),
  });
  const publish = () => project.run("npm", ["run", "release"]);
  expect(publish()).toMatchObject(
    fails(/unstamped[^]*Fix: put "zip" in the changelog.*release-floors --apply/),
  );
  expect(project.git("tag")).toBe("v1.4.0");

  project.write(changelog({ "1.4.1": "A crash, and zip.", "1.4.0": "Start." }));
  expect((await check(project)).findings).toMatchObject([{ fix: "release-floors --apply" }]);
  await cut(project);
  project.commit("chore: stamp");
  expect(publish()).toMatchObject(succeeds);
  expect(project.git("show", "v1.4.1:floors.js")).toContain(`since: "1.4.1"`);
});

describe.each([
  ["npm", { ...packageJson("0.0.0", { workspaces: ["packages/*"] }), "package-lock.json": {} }, version],
  [
    "pnpm",
    { ...packageJson("0.0.0"), "pnpm-workspace.yaml": "packages:\n  - packages/*\n" },
    (project) => project.tool("pnpm", ["run", "version-packages"]),
  ],
])("in a workspace of %s", (_manager, root, step) => {
  test("one init, one preview and one script serve every package, all or none", async () => {
    const project = repository({ ...root, ...settings() }).link();
    const part = (name, number) =>
      project.sub(`packages/${name}`).write(packageJson(number, { name: `@acme/${name}` }));
    const core = part("core", "1.4.0").write(changelog({ "1.4.0": "Start." }));
    const ui = part("ui", "2.0.0").write(changelog({ "2.0.0": "Start." }));
    changesets(project.commit("chore: packages"), "tag");
    const cli = part("cli", "0.0.0");

    expect((await init(project)).changes.map(({ file }) => file)).toEqual([
      ...["cli", "core", "ui"].map((name) => `packages/${name}/floors.js`),
      "package.json",
    ]);
    await add({ cwd: core.dir, name: "zip", keyword: ["zip"] });
    await add({ cwd: cli.dir, name: "flags", keyword: ["flags"] });
    project.commit("wip", {
      ...changeset("Reads zip.", "patch", "@acme/core"),
      ...changeset("New.", "minor", "@acme/cli"),
    });
    expect(verdicts(await preview(project))).toEqual(["keyword-missing flags"]);
    expect(step(project)).toMatchObject(fails(/packages\/cli\/floors.js:\d+ +keyword-missing/));
    expect(core.read("floors.js")).toContain(`"next"`);
    project.git("reset", "--hard");
    project.git("clean", "--force");

    project.commit("wip", changeset("Takes flags.", "minor", "@acme/cli"));
    const { ok, packages = [] } = await preview(project);
    expect([ok, packages.map(({ release }) => release)]).toEqual([true, ["0.1.0", "1.4.1", undefined]]);
    await add({ cwd: ui.dir, name: "theme", keyword: ["theme"] });
    expect(releaseAll(project.commit("wip"), step)).toMatchObject(succeeds);
    expect(project.git("show", "@acme/core@1.4.1:packages/core/floors.js")).toContain(`"1.4.1"`);
    expect(await check(project)).toMatchObject({
      ok: true,
      proven: true,
      floors: [{ since: "0.1.0" }, { since: "1.4.1" }, { since: "next" }],
    });
  });
});

test("at a workspace's root, an error names the root's file, and --release needs a package", async () => {
  const project = repository({
    ...packageJson("0.0.0", { workspaces: ["core"] }),
    ...settings(),
    ...changeset("Typo.", "minor", "nonesuch"),
    "core/package.json": { name: "core", version: "1.0.0" },
    "core/floors.json": {},
  });
  await expect(preview(project)).rejects.toThrow(/^\.changeset: .*nonesuch/);
  await expect(preview({ cwd: project.dir, release: "2.0.0" })).rejects.toThrow(/with --cwd/);
  project.write({ ".changeset/config.json": "{" });
  await expect(preview(project)).rejects.toThrow(/^\.changeset\/config.json:1: /);
});
