import { describe, expect, test } from "vitest";
import { check, preview, repin } from "../../src/tooling.js";
import { packageJson, repository, table } from "../helpers.js";
import {
  ANALYZER,
  CONVENTIONAL,
  GENERATOR,
  pinAt,
  pushed,
  releaseIt,
  semanticRelease,
  succeeds,
} from "../tools/helpers.js";

const GIT = "@semantic-release/git";
const CHANGELOG = "@semantic-release/changelog";
const GREEN = { ok: true, proven: true };

const semanticConfig = (...more) => ({
  ".releaserc.json": {
    plugins: [
      ANALYZER,
      GENERATOR,
      ...more,
      "release-floors/semantic-release",
      [GIT, { assets: ["*.md", "src"] }],
    ],
  },
});

function started(files) {
  const project = repository({ ...packageJson("1.0.0"), ...table(), ...files }).link(
    GIT,
    CHANGELOG,
    CONVENTIONAL,
  );
  project.git("tag", "v1.0.0");
  return project.addRemote();
}

/** Pushes the branch, and releases it as `version`, which preview must foresee. */
async function ship(project, tool, version) {
  project.git("push", "--quiet", "--set-upstream", "origin", "HEAD");
  expect(await preview(project)).toMatchObject({ ok: true, release: version });
  expect(tool(project)).toMatchObject(succeeds);
  expect(project.git("describe", "--tags")).toBe(`v${version}`);
  expect(await check(project)).toMatchObject({ ...GREEN, newest: version });
}

describe.each([
  ["semantic-release, with no changelog", semanticConfig(), semanticRelease],
  [
    "release-it",
    {
      ".release-it.json": {
        npm: { publish: false },
        plugins: {
          [CONVENTIONAL]: { preset: "conventionalcommits", infile: "CHANGELOG.md" },
          "release-floors/release-it": {},
        },
      },
    },
    releaseIt,
  ],
])("a maintenance branch under %s", (_name, files, tool) => {
  async function twoLines() {
    const project = started({ ...files, "release-floors.json": { mirrors: "src/*.md" }, "src/api.md": "\n" });
    project.git("branch", "1.x");
    project.git("push", "--quiet", "origin", "1.x");
    await ship(project.commit("feat: rewrite\n\nBREAKING CHANGE: all"), tool, "2.0.0");
    return project.commit("feat: zip", { ...table({ zip: "next" }), "src/api.md": "next floor:zip\n" });
  }

  test("a backport keeps main's pin and adds its own", async () => {
    const project = await twoLines();
    await ship(project, tool, "2.1.0");
    project.git("switch", "1.x");
    project.git("checkout", "main", "--", "src");
    await ship(project.commit("feat: zip"), tool, "1.1.0");
    expect(pushed(project, "v1.1.0")).toMatch(/since: "2.1.0",.* backports: \["1.1.0"\]/);
    expect(pushed(project, "v1.1.0", "src/api.md")).toBe("1.1.0 floor:zip");

    project.git("switch", "main");
    expect(await check(project)).toMatchObject(GREEN);
    expect((await repin({ cwd: project.dir, backports: true })).floors).toMatchObject([
      { since: "2.1.0", backports: ["1.1.0"] },
    ]);
  });

  test("a backport may ship first", async () => {
    const project = await twoLines();
    project.git("push", "--quiet");
    project.git("switch", "1.x");
    project.git("cherry-pick", "main");
    await ship(project, tool, "1.1.0");
    expect(pushed(project, "v1.1.0")).toMatch(/since: "next",.* backports: \["1.1.0"\]/);
    project.git("switch", "main");
    await ship(project, tool, "2.1.0");
    expect(pinAt(project, "v2.1.0")).toBe("2.1.0");
  });
});

test.each([
  ["no changelog", []],
  ["a changelog", [CHANGELOG]],
])("with %s, a floor ships from main below the next channel, and the merge releases", async (_name, more) => {
  const project = started({ ...semanticConfig(...more), ".gitattributes": "CHANGELOG.md merge=union\n" });
  await ship(project.commit("feat: one"), semanticRelease, "1.1.0");
  project.git("switch", "--create", "next");
  await ship(project.commit("feat: two"), semanticRelease, "1.2.0");

  project.git("switch", "main");
  await ship(project.commit("fix: zip", table({ zip: "next" })), semanticRelease, "1.1.1");
  expect(pushed(project, "v1.1.1")).toMatch(/since: "next",.* backports: \["1.1.1"\]/);

  project.git("merge", "--no-edit", "next");
  expect(await check(project)).toMatchObject(GREEN);
  await ship(project, semanticRelease, "1.2.1");
  expect(pushed(project, "v1.2.1")).toMatch(/since: "1.2.1",.* backports: \["1.1.1"\]/);
});

test("a floor from a prerelease channel keeps its pin through the merge", async () => {
  const project = started(semanticConfig());
  project.git("switch", "--create", "beta");
  await ship(project.commit("feat: zip", table({ zip: "next" })), semanticRelease, "1.1.0-beta.1");
  await ship(project.commit("fix: polish"), semanticRelease, "1.1.0-beta.2");
  project.git("switch", "main");
  await ship(project.commit("fix: other", { "a.txt": "" }), semanticRelease, "1.0.1");
  project.git("merge", "--no-edit", "beta");
  await ship(project, semanticRelease, "1.1.0");
  expect(pinAt(project, "v1.1.0")).toBe("1.1.0-beta.1");
});
