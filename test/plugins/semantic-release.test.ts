import { expect, test } from "vitest";
import { check } from "../../src/tooling.js";
import { packageJson, released, repository, table } from "../helpers.js";
import {
  ANALYZER,
  fails,
  GENERATOR as NOTES,
  pinAt,
  pushed,
  semanticRelease,
  succeeds,
} from "../tools/helpers.js";

const CHANGELOG = "@semantic-release/changelog";
const OWN = "release-floors/semantic-release";
const git = (...assets) => ["@semantic-release/git", { assets: ["CHANGELOG.md", ...assets] }];
const WIRED = [ANALYZER, NOTES, CHANGELOG, OWN, git("src/**")];

function pending(subject, plugins, files = {}) {
  const project = released().link(CHANGELOG, "@semantic-release/git");
  project.git("tag", "--delete", "v1.3.0");
  const config = { plugins };
  project.git("reset", "--quiet", "--hard", "v1.4.0");
  return project
    .commit(subject, { ...table({ zip: "next" }), ".releaserc.json": config, ...files })
    .addRemote();
}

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
  [
    "the commit comes before the stamps",
    "feat: zip",
    [ANALYZER, NOTES, git("src"), OWN],
    /list @semantic-release\/git after/,
  ],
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

test("it refuses assets that stop short of the table's folder, and says so once", () => {
  const project = pending("feat: zip", [ANALYZER, NOTES, CHANGELOG, OWN, git("src/*")], {
    "release-floors.json": { table: "src/gate/floors.json" },
    "src/gate/floors.json": { zip: { since: "next", keyword: "zip" } },
  });
  const { status, output } = semanticRelease(project);
  expect([status, output.match(/not-in-commit/g), /findings:|^\s+at /m.test(output)]).toEqual([
    1,
    ["not-in-commit"],
    false,
  ]);
  expect(project.git("tag")).toBe("v1.4.0");
});

test(`it refuses a "prepare" option that would skip the stamps`, () => {
  const project = pending("feat: zip", WIRED);
  expect(semanticRelease(project, "--prepare", "@semantic-release/git")).toMatchObject(
    fails(/"prepare" option leaves out/),
  );
});

test.each([
  ["main", "1.5.0"],
  ["beta", "1.5.0-beta.1"],
])("with no git plugin, %s publishes the pins, and repin later records the same", async (branch, version) => {
  const project = pending("feat: zip", [ANALYZER, NOTES, OWN], {
    "release-floors.json": { mirrors: "README.md", placeholders: [{ token: "REPLACEME", files: "api.md" }] },
    "README.md": "next floor:zip\n",
    "api.md": "added: REPLACEME\n",
  });
  project.git("switch", "--force-create", branch);
  project.git("push", "origin", branch);
  const { status, output } = semanticRelease(project);
  expect(status).toBe(0);
  const published = project.git("diff");
  expect([pinAt(project, `v${version}`), published]).toEqual([
    "next",
    expect.stringContaining(`since: "${version}"`),
  ]);

  project.git("reset", "--hard");
  for (const [command] of output.matchAll(/(?<=npx release-floors )repin.*/g))
    project.cli(command.split(" "));
  expect(project.git("diff")).toBe(published);
  expect(await check(project.commit("chore: record the pins"))).toMatchObject({ ok: true, proven: true });
});

test("run in a package, it commits a mirror that is above the package", () => {
  const project = repository({ "README.md": "next floor:zip\n" }).link("@semantic-release/git");
  const core = project.sub("core").write({
    ...table({ zip: "next" }),
    ".releaserc.json": { tagFormat: "core@${version}", plugins: [ANALYZER, NOTES, OWN, git("src")] },
    "release-floors.json": { mirrors: "../README.md" },
  });
  project.commit("feat: zip").addRemote();
  expect(semanticRelease(core)).toMatchObject(succeeds);
  expect(pushed(project, "core@1.0.0", "README.md")).toBe("1.0.0 floor:zip");
});

test("at a workspace's root, init adds every table to the assets and the release stamps them all", async () => {
  const project = repository({
    ...packageJson("0.0.0-development", { workspaces: ["packages/*"] }),
    ".releaserc.json": { plugins: [ANALYZER, NOTES, git()] },
  }).link("@semantic-release/git");
  const names = ["core", "ui"];
  for (const name of names)
    project.sub(`packages/${name}`).write({ ...packageJson("0.0.0-development", { name }), ...table() });
  project.commit("chore: packages").git("tag", "v1.4.0");
  expect(project.cli(["init"])).toMatchObject(succeeds);
  for (const name of names) project.sub(`packages/${name}`).write(table({ zip: "next" }));
  expect(semanticRelease(project.commit("feat: zip").addRemote())).toMatchObject(succeeds);
  expect(names.map((name) => pinAt(project, "v1.5.0", `packages/${name}/src/floors.ts`))).toEqual([
    "1.5.0",
    "1.5.0",
  ]);
  expect(await check(project)).toMatchObject({ ok: true, proven: true });
});
