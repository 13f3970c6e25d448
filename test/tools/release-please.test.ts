import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { add, check, cut, init, preview } from "../../src/tooling.js";
import { changelog, IS_WINDOWS, packageJson, repository, table, verdicts } from "../helpers.js";
import { fails, merge, pinAt, succeeds } from "./helpers.js";
import { openReleasePullRequests } from "./release-please-bot.js";

const RECIPE = readFileSync(join(PACKAGE_ROOT, "docs/recipes/release-please.yml"), "utf8");
const ALL_STEPS = parse(RECIPE).jobs.release.steps;
const ACTION = ALL_STEPS.find(({ id }) => id === "release");
const STEPS = ALL_STEPS.filter((step) => step !== ACTION);
const WORKFLOW = ".github/workflows/release.yml";
const MANIFEST = ".release-please-manifest.json";

const stamp = (project, prs) =>
  project.run("bash", ["-e", "-c", STEPS.at(-1).run], { PRS: JSON.stringify(prs), GITHUB_REF_NAME: "main" });

function single(version, options = {}) {
  const project = repository({
    ...packageJson(version),
    ...changelog({ [version]: "Start." }),
    ...table(),
    [MANIFEST]: { ".": version },
    "release-please-config.json": { "include-component-in-tag": false, packages: { ".": options } },
  });
  project.git("tag", `v${version}`);
  return project;
}

test("init prints the recipe's steps, and adds no npm script", async () => {
  const project = single("1.4.0").write({
    [WORKFLOW]: { jobs: { release: { steps: [ACTION] } } },
    "package-lock.json": {},
  });
  const { summary, notices, changes } = await init(project);
  expect(summary).toContain("Release tool: release-please.");
  expect(changes).toMatchObject([{ file: "release-please-config.json", to: `"always-update": true` }]);
  expect(parse(notices[0].replace(/.*\n/, ""))).toEqual(STEPS);
  expect(await init(project.write({ [WORKFLOW]: RECIPE }))).toMatchObject({ changes: [], notices: [] });
});

test.each([
  [
    { [WORKFLOW]: { jobs: { a: { steps: [{ uses: ACTION.uses, with: { "release-type": "node" } }] } } } },
    /id: release/,
  ],
  [{ ".github/release-please.yml": "releaseType: node\n" }, /On the branch of each release pull request/],
])("it is found with no config file: %#", async (files, advice) => {
  const { changes, notices } = await init(repository({ ...packageJson("1.0.0"), ...files }));
  expect([changes.map(({ file }) => file), notices]).toEqual([
    ["floors.js"],
    [expect.stringMatching(advice)],
  ]);
});

const PRERELEASES = { versioning: "prerelease", prerelease: true, "prerelease-type": "rc" };
const pending = table({ zip: "next" });
const commit = (message) => (project) => project.commit(message, pending);

test.each([
  ["a fix", "1.4.1", {}, commit("fix: zip"), "1.4.2"],
  ["a hidden type", "1.4.1", {}, (project) => commit("docs: zip")(project).commit("fix: a"), "refused"],
  ["PHP's sections", "1.4.1", { "release-type": "php" }, commit("chore: zip"), "1.4.2"],
  [
    "its own sections",
    "1.4.1",
    { "changelog-sections": [{ type: "x", section: "X" }] },
    commit("x: zip"),
    "1.4.2",
  ],
  ["a second change in the body", "1.4.1", {}, commit("fix: a\n\nfeat: zip"), "1.5.0"],
  [
    "a merge commit",
    "1.4.1",
    {},
    (project) => merge(project, "Merge pull request #1\n\nfeat: zip", pending),
    "1.5.0",
  ],
  ["a footer that is a change", "1.4.1", {}, commit("chore: a\n\nbody\n\nfix(io): b\nfeat: zip"), "1.5.0"],
  ["the type feature, with no space", "1.4.1", {}, commit("feature:zip"), "1.5.0"],
  ["a break in lower case", "1.4.1", {}, commit("fix: zip\n\nbreaking change: none"), "1.4.2"],
  [
    "a body that it cannot parse",
    "1.4.1",
    {},
    (project) => commit("feat: zip\n\nexpect(read(a))")(project).commit("fix: a"),
    "refused",
  ],
  [
    "a revert",
    "1.4.1",
    {},
    (project) =>
      commit("feat: zip")(project).commit(
        `revert: feat: zip\n\nThis reverts commit ${project.git("rev-parse", "HEAD")}.`,
      ),
    "refused",
  ],
  ["Release-As", "1.4.1", {}, commit("fix: zip\n\nRelease-As: 3.0.0"), "3.0.0"],
  ["a break before 1.0", "0.4.1", { "bump-minor-pre-major": true }, commit("feat!: zip"), "0.5.0"],
  ["a first prerelease", "1.4.1", PRERELEASES, commit("feat: zip"), "1.5.0-rc"],
  ["a later prerelease", "2.0.0-rc.9", PRERELEASES, commit("feat: zip"), "2.0.0-rc.10"],
  ["the end of prereleases", "2.0.0-rc.9", { versioning: "prerelease" }, commit("fix: zip"), "2.0.0"],
  ["no release", "1.4.1", {}, (project) => project.commit("chore: a"), undefined],
])("preview and release-please agree on %s", async (_name, version, options, work, outcome) => {
  const project = work(single(version, options)).addRemote();
  const outcomeOf = ({ ok, release }: { ok: boolean; release?: string }) => (ok ? release : "refused");
  const previewed = outcomeOf(await preview(project));
  const [pullRequest] = await openReleasePullRequests(project);
  project.git("switch", pullRequest?.headBranchName ?? "main");
  const onItsBranch = outcomeOf(await preview(project));
  const real = outcomeOf(await cut({ cwd: project.dir, ifBumped: true }));
  expect([previewed, onItsBranch, real]).toEqual([outcome, outcome, outcome]);
});

test.skipIf(IS_WINDOWS)(
  "the workflow stamps a pull request for two components, and their tags prove it",
  async () => {
    const project = repository({
      [MANIFEST]: { js: "1.4.0", go: "0.2.0" },
      "release-please-config.json": {
        packages: { js: { "release-type": "node" }, go: { "release-type": "go", component: "agent" } },
      },
      "js/package.json": { name: "@acme/core", version: "1.4.0" },
      "js/CHANGELOG.md": changelog({ "1.4.0": "Start." })["CHANGELOG.md"],
      "go/CHANGELOG.md": changelog({ "0.2.0": "Start." })["CHANGELOG.md"],
      "go/go.mod": "module acme\n",
    }).link();
    for (const tag of ["core-v1.4.0", "agent-v0.2.0"]) project.git("tag", tag);
    await init(project);
    project.commit("chore: adopt");
    await add({ cwd: project.path("js"), name: "zip", keyword: ["zip"] });
    project.commit("feat: zip and tar");
    await add({ cwd: project.path("go"), name: "tar", keyword: ["tar"] });
    project.commit("fix: archives").addRemote();

    const refused = await preview(project);
    expect(refused.findings).toMatchObject([
      { floor: "tar", message: expect.stringContaining("changes none of") },
    ]);
    const first = await openReleasePullRequests(project);
    expect(stamp(project, first)).toMatchObject(fails(/keyword-missing/));
    expect(verdicts(await check(project))).toEqual(["unstamped tar 0.2.1", "unstamped zip 1.5.0"]);
    const [{ headBranchName: branch }] = first;
    project.git("switch", "main");
    project.git("branch", "--delete", "--force", branch);

    project.commit("fix: tar", { "go/tar.go": "" });
    expect((await preview(project)).packages).toMatchObject([{ release: "0.2.1" }, { release: "1.5.0" }]);
    expect(stamp(project, await openReleasePullRequests(project))).toMatchObject(succeeds);
    expect(pinAt(project, branch, "js/floors.js")).toBe("1.5.0");
    project.git("switch", branch);
    expect(await preview({ cwd: project.dir, base: "main", subject: "chore: release main" })).toMatchObject({
      ok: true,
    });

    project.git("switch", "main");
    project.git("merge", "--squash", branch);
    project.commit("chore: release main");
    for (const tag of ["core-v1.5.0", "agent-v0.2.1"]) project.git("tag", tag);
    expect(await check(project)).toMatchObject({
      ok: true,
      proven: true,
      floors: [{ since: "0.2.1" }, { since: "1.5.0" }],
    });
  },
);

test("a workspace's members go out with the root where the config lists only that", async () => {
  const project = single("1.4.0").write(packageJson("1.4.0", { workspaces: ["core"] }));
  project.sub("core").write({ ...packageJson("1.4.0", { name: "core" }), ...pending });
  expect((await preview(project.commit("fix: zip"))).packages).toMatchObject([
    { release: "1.4.1" },
    { release: "1.4.1" },
  ]);
});
