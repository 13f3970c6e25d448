import { describe, expect, test } from "vitest";
import { isEnabled } from "../../src/plugins/release-it.js";
import { check, preview } from "../../src/tooling.js";
import { bump, IS_WINDOWS, packageJson, released, repository, table } from "../helpers.js";
import { fails, pinAt, pushed, releaseIt, succeeds } from "../tools/helpers.js";

const NOTES = {
  "@release-it/conventional-changelog": {
    preset: "conventionalcommits",
    infile: "CHANGELOG.md",
    ignoreRecommendedBump: true,
  },
};
const OWN = { "release-floors/release-it": {} };
const settings = (config) => ({
  ".release-it.json": { npm: { publish: false }, plugins: { ...NOTES, ...OWN }, ...config },
});
const installed = (project) => project.link("@release-it/conventional-changelog").addRemote();
const pending = (subject, config = {}) =>
  installed(released(settings(config)).commit(subject, table({ zip: "1.5.0" })));

describe.each([
  ["after the notes plugin", { ...NOTES, ...OWN }],
  ["before the notes plugin", { ...OWN, ...NOTES }],
])("listed %s", (_order, plugins) => {
  test("a refusal leaves a clean tree, in a dry run too, and the next run stamps the release commit", async () => {
    const project = pending("feat: read archives", { plugins });
    expect(releaseIt(project, "patch", "--dry-run")).toMatchObject(fails(/keyword-missing/));
    expect(releaseIt(project, "patch")).toMatchObject(fails(/notes do not mention "zip"/));
    expect(project.git("status", "--porcelain")).toBe("");

    project.commit("feat: read zip files");
    expect(releaseIt(project, "patch", "--dry-run").output).toContain("Would stamp 1.4.1");
    // release-it 19.2 itself bumps the version in a dry run.
    project.git("restore", "package.json");
    expect(project.git("status", "--porcelain")).toBe("");
    expect(releaseIt(project, "patch")).toMatchObject(succeeds);
    expect(pinAt(project, "v1.4.1")).toBe("1.4.1");
    expect(await check(project)).toMatchObject({ ok: true, proven: true, newest: "1.4.1" });
  });
});

test("a prerelease takes the pin, and its stable release leaves it", async () => {
  const project = pending("feat: zip");
  expect(releaseIt(project, "major", "--preRelease=rc")).toMatchObject(succeeds);
  expect(releaseIt(project.commit("fix: polish"), "2.0.0")).toMatchObject(succeeds);
  expect(pinAt(project, "v2.0.0")).toBe("2.0.0-rc.0");
  expect((await check(project)).ok).toBe(true);
});

test("a first release with --no-increment is a cut, and a second run of it only guards", () => {
  const config = settings({ git: { tagName: "v${version}" } });
  const project = installed(
    repository({ ...packageJson("1.0.0"), ...config }).commit("feat: zip", table({ zip: "next" })),
  );
  expect(releaseIt(project, "--no-increment")).toMatchObject(succeeds);
  expect(pinAt(project, "v1.0.0")).toBe("1.0.0");

  project.commit("feat: tar", table({ zip: "1.0.0", tar: "next" }));
  expect(
    releaseIt(project, "--no-increment", "--no-git.commit", "--no-git.tag", "--no-git.push"),
  ).toMatchObject(succeeds);
  expect(project.read("src/floors.ts")).toContain(`since: "next"`);
  project.commit("feat: rar", table({ zip: "1.0.0", rar: "1.7.0" }));
  expect(releaseIt(project, "--no-increment", "--no-git.tag")).toMatchObject(fails(/not-next-minor/));
});

test("a build after the bump sees the pins", () => {
  const project = pending("feat: zip", { hooks: { "after:bump": "git grep --quiet 1.4.1 src" } });
  expect(releaseIt(project, "patch")).toMatchObject(succeeds);
});

test.each(["after:bump", "before:git:beforeRelease", "before:git:release"])(
  "a failure at %s puts the pins back",
  (hook) => {
    const project = pending("feat: zip", { hooks: { [hook]: "exit 1" } });
    expect(releaseIt(project, "patch").status).toBe(1);
    expect(project.git("status", "--porcelain", "src")).toBe("");
  },
);

test.skipIf(IS_WINDOWS)("so does Ctrl-C", () => {
  const project = pending("feat: zip", { hooks: { "after:bump": "kill -INT $PPID; sleep 1" } });
  expect(releaseIt(project, "patch").output).toContain("put its pins back");
  expect(project.git("status", "--porcelain", "src")).toBe("");
});

test("a failure after the release commit leaves the pins in it", () => {
  const project = pending("feat: zip", { hooks: { "after:git:release": "exit 1" } });
  expect(releaseIt(project, "patch").status).toBe(1);
  expect(project.git("status", "--porcelain")).toBe("");
  expect(pinAt(project, "v1.4.1")).toBe("1.4.1");
});

test("with no notes plugin, a section written by hand is the notes", async () => {
  const project = pending("feat: zip", { plugins: OWN });
  bump(project, "1.5.0", "Archives.").commit("docs: notes", packageJson("1.4.0"));
  expect(releaseIt(project, "minor")).toMatchObject(fails(/keyword-missing/));
  project.commit("docs: more", { "CHANGELOG.md": project.read("CHANGELOG.md").replace("Archives", "Zip") });
  expect(releaseIt(project, "minor")).toMatchObject(succeeds);
  expect((await check(project)).ok).toBe(true);
});

test("bad input stops the release with its place, and no stack trace", () => {
  const project = pending("feat: zip").commit("feat: oops", table({ zip: "soon" }));
  const { status, output } = releaseIt(project, "patch");
  expect([status, /^\s+at /m.test(output)]).toEqual([1, false]);
  expect(output).toContain("release-floors: src/floors.ts:2: the pin of zip");
});

test("the plain hook stamps, or refuses", () => {
  const project = pending("feat: archives", {
    plugins: NOTES,
    hooks: { "before:git:beforeRelease": "release-floors --apply" },
  });
  expect(releaseIt(project, "patch")).toMatchObject(fails(/keyword-missing/));
  project.git("reset", "--hard");
  expect(releaseIt(project.commit("feat: zip"), "patch")).toMatchObject(succeeds);
  expect(pinAt(project, "v1.4.1")).toBe("1.4.1");
});

test("run in a package, it commits a mirror that is above the package", () => {
  const project = repository({ "README.md": "next floor:zip\n" }).link();
  const core = project.sub("packages/core").write({
    ...packageJson("1.4.0", { name: "core" }),
    ...table({ zip: "next" }),
    ...settings({ git: { tagName: "core@${version}" }, plugins: OWN }),
    "release-floors.json": { mirrors: "../../README.md" },
  });
  project.commit("feat: zip").addRemote();
  expect(releaseIt(core, "minor")).toMatchObject(succeeds);
  expect(pushed(project, "core@1.5.0", "README.md")).toBe("1.5.0 floor:zip");
  expect(project.git("status", "--porcelain")).toBe("");
});

test("with a cwd option, a fix works from where release-it runs", () => {
  const project = released(settings({ plugins: { "release-floors/release-it": { cwd: "engine" } } }));
  project.sub("engine").write(table({ zip: "9.0.0" }));
  expect(releaseIt(installed(project.commit("feat: zip")), "patch")).toMatchObject(
    fails(/Fix: release-floors repin zip --cwd engine/),
  );
});

test("at a workspace's root it cuts the packages that share the root's releases", async () => {
  const project = repository({
    ...packageJson("1.4.0", { workspaces: ["packages/*"] }),
    ...settings({
      plugins: OWN,
      hooks: { "after:bump": "npm version ${version} --workspace=core --workspaces-update=false" },
    }),
  }).link();
  const [core, solo] = [
    ["core", "1.4.0"],
    ["solo", "0.3.0"],
  ].map(([name, version]) =>
    project.sub(`packages/${name}`).write({ ...packageJson(version, { name }), ...table() }),
  );
  project.commit("chore: packages");
  for (const tag of ["v1.4.0", "solo@0.3.0"]) project.git("tag", tag);
  for (const part of [core, solo]) part.write(table({ zip: "next" }));
  project.commit("feat: zip").addRemote();
  expect((await preview(project)).changes).toMatchObject([{ to: "1.4.1" }, { to: "0.3.1" }]);
  expect(releaseIt(project)).toMatchObject(succeeds);
  expect(["core", "solo"].map((name) => pinAt(project, "1.4.1", `packages/${name}/src/floors.ts`))).toEqual([
    "1.4.1",
    "next",
  ]);
  expect(await check(project)).toMatchObject({ ok: true, proven: true });
});

test("a snapshot passes and stamps no pin", async () => {
  const project = pending("feat: archives", { plugins: OWN });
  project.git("switch", "--create", "feature");
  expect(releaseIt(project, "--snapshot=canary")).toMatchObject(succeeds);
  expect(pinAt(project, "0.0.0-canary.0")).toBe("1.5.0");
});

test("a release-it that cannot use the class is told to upgrade", () => {
  expect(isEnabled).toThrow(/Upgrade to release-it 19/);
});

test("one floor's whole life, from add to its removal", async () => {
  const project = installed(released(settings({})).write({ "zip.js": "readZip" }));
  const edit = (from, to) => ({ "src/floors.ts": project.read("src/floors.ts").replace(from, to) });
  project.cli(["add", "zip", "--keyword", "zip", "--file", "zip.js"]);
  expect(releaseIt(project.commit("feat: zip import"), "minor")).toMatchObject(succeeds);

  project.commit(
    "feat: deprecate zip import",
    edit("keyword", `deprecated: "next", removeBy: "2.0.0", keyword`),
  );
  expect(releaseIt(project, "minor")).toMatchObject(succeeds);
  expect(releaseIt(project.commit("feat!: other work"), "major")).toMatchObject(fails(/removal-overdue/));

  project.commit("feat!: remove zip import", {
    ...edit("keyword", `removed: "next", keyword`),
    "zip.js": null,
  });
  expect(releaseIt(project, "major")).toMatchObject(succeeds);
  expect(pushed(project, "v2.0.0")).toContain(
    `since: "1.5.0", deprecated: "1.6.0", removeBy: "2.0.0", removed: "2.0.0"`,
  );
  expect(await check(project)).toMatchObject({ ok: true, proven: true, notices: [] });
});

test("with no notes plugin, a commit and its revert announce nothing", () => {
  const project = pending("chore: a row", { plugins: OWN }).commit("feat: zip", { "zip.js": "readZip" });
  project.git("revert", "--no-edit", "HEAD");
  expect(releaseIt(project, "minor")).toMatchObject(fails(/was reverted[^]*delete its row/));
});
