import { expect, test } from "vitest";
import { importHistory } from "../../scripts/lib/scratch.mjs";
import { changelog, folder, packageJson } from "../helpers.js";
import { crate, history, pom, releasesIn, taggedIn } from "./helpers.js";

test.each([
  ["v1.4.0 1.5.0", "1.4.0 1.5.0"],
  ["r4.12 r4.13-beta-1 r4.13 r4.13.1", "4.12 4.13-beta-1 4.13 4.13.1"],
  ["R_2_5_0 R_2_6_0", "2.5.0 2.6.0"],
  ["REL9_6_1 REL9_6_2", "9.6.1 9.6.2"],
  ["curl-8_4_0 curl-8_5_0", "8.4.0 8.5.0"],
  ["log4j-2.1 log4j-2.2", "2.1 2.2"],
  ["release-74-1 release-74-2", "74.1 74.2"],
  ["v254 v255-rc1 v255 v255.1", "254 255-rc1 255 255.1"],
  ["2025.11.12 2026.07.22", "2025.11.12 2026.07.22"],
  ["2025-11-12 2026-07-22", "2025-11-12 2026-07-22"],
  ["3.6 3.6a 3.7", "3.6 3.6a 3.7"],
  ["1.2.3 1.2.3.1 1.2.4", "1.2.3 1.2.3.1 1.2.4"],
  ["3.6.0.Beta1 3.6.0.Final 3.6.1.Final", "3.6.0.Beta1 3.6.0.Final 3.6.1.Final"],
  ["acme-2.6 acme-2.7 1305.v04f5ec1f3743", "2.6 2.7 1305.v04f5ec1f3743"],
  ["1300.v0a_1b2c3d4e5f 1305.v04f5ec1f3743", "1300.v0a_1b2c3d4e5f 1305.v04f5ec1f3743"],
])("the form of %s needs no config", async (tags, expected) => {
  expect(await taggedIn(history(tags))).toBe(expected);
});

test.each([
  ["acme-1.2 acme-1.12.1 1.12.2 acme-1.23.1", {}, "1.2 1.12.1 1.12.2 1.23.1"],
  ["acme-1.2 acme-1.3 acme-1.23.1 1.12.2", changelog({ "1.23.1": "a", "1.12.2": "b" }), "1.2 1.3 1.23.1"],
  ["OLD_1_0 OLD_1_1 1.2 OLD_1_3 1.4 1.5 1.6", {}, "1.0 1.1 1.2 1.3 1.4 1.5 1.6"],
  ["1.1 acme-2.2 acme-2.10 acme-parent-2.14.0", changelog({ "2.10": "a" }), "1.1 2.2 2.10 2.14.0"],
  ["ACME_1_0 ACME_1_1 acme-1.14.1-RC1=rel/acme-1.14.1", {}, "1.0 1.1 1.14.1-RC1 1.14.1"],
  ["old-1.0 old-1.1 old-1.2 new-2.0 new-2.1", changelog({ 2.1: "a", 1.2: "b" }), "1.0 1.1 1.2 2.0 2.1"],
  ["OLD_1_0 OLD_1_1 OLD_1_2 new-2.0", { "pom.xml": pom("2.1-SNAPSHOT") }, "1.0 1.1 1.2 2.0"],
  ["0.9 1.0 acme-1.1 acme-1.2 acme-1.3 2.0 2.1", {}, "0.9 1.0 1.1 1.2 1.3 2.0 2.1"],
])("a project that changed its form keeps every release: %s", async (tags, files, expected) => {
  expect(await taggedIn(history(tags, files))).toBe(expected);
});

test.each([
  ["floating tags", "v1.4.0 v1.5.0 v1.5.1=v1.5=v1=latest=1.x", "1.4.0 1.5.0 1.5.1"],
  ["a floating tag whose .0 is missing", "v1.4.0 v1.5.1=v1.5", "1.4.0 1.5.1"],
  ["snapshots", "v1.4.0 v0.0.0-20240101-abc v1.5.0-SNAPSHOT", "1.4.0"],
  [
    "bookmarks",
    "v1.4.0 v2.0.0-backup v2.0.0-linux v1.5.0-test1 before-3.0 nightly-2024.01.05 issue-12",
    "1.4.0",
  ],
  ["a typing error", "v1.0.0 v11.0.0 v1.2.0", "1.0.0 1.2.0"],
  ["a stray", "acme-1.0.0 9.1.0 acme-1.1.0 acme-1.2.0", "1.0.0 1.1.0 1.2.0"],
  ["another product", "v1.0.0 ext-5.0.0 v1.1.0 ext-5.1.0 v1.2.0 sdk-0.1.0", "1.0.0 1.1.0 1.2.0"],
  ["another product's betas", "v0.9 v1.0 KIT_1_1_B1 KIT_1_1_B2 KIT_1_1_B3 v1.2 v1.3", "0.9 1.0 1.2 1.3"],
  ["the start of a branch", "release/1.0 v1.0.0 release/1.1 v1.1.0", "1.0.0 1.1.0"],
  ["a dated bookmark", "v1.0.0 v1.1.0 2023-03-05--fix", "1.0.0 1.1.0"],
  ["a lone number", "v1.0.0 v1.1.0 v1.2.0 20240101", "1.0.0 1.1.0 1.2.0"],
])("%s: no release", async (_what, tags, expected) => {
  expect(await taggedIn(history(tags))).toBe(expected);
});

test.each([
  ["was the whole project", "pom.xml", "1.0.0 1.1.0 1.2.0 1.3.0"],
  ["was a module then too", "acme-core/pom.xml", "1.2.0 1.3.0"],
])("the old tags of a module that %s", async (_what, file, expected) => {
  const split = { "pom.xml": pom("1.3.0"), "acme-core/pom.xml": "<project/>" };
  const project = importHistory(folder().init(), [
    { tag: "acme-core-1.0.0", files: { [file]: "<project/>" } },
    { tag: "acme-core-1.1.0" },
    { tag: "acme-parent-1.2.0", files: split },
    { tag: "acme-parent-1.3.0" },
  ]);
  expect(await taggedIn(project)).toBe(expected);
});

test("an old date on a side branch is no release", async () => {
  expect(await taggedIn(withSideTag("1.0 1.1 1.2 1.3", "2005-01-20", 1))).toBe("1.0 1.1 1.2 1.3");
});

/** A line of tags, with one more on a branch that left it at the start, made after the first `after` of them. */
function withSideTag(tags, side, after) {
  const commits = tags.split(" ").map((tag) => ({ tag }));
  return importHistory(folder().init(), commits.toSpliced(after, 0, { tag: side, branch: "side", from: 1 }));
}

test("an old name is joined though it has a candidate for a release that never came", async () => {
  const project = withSideTag("ZIP_1_0 ZIP_1_1 acme-zip-1.4 acme-zip-1.5", "ZIP_2_0_RC1", 2);
  expect(await taggedIn(project.write(changelog({ 1.5: "a", 1.4: "b" })))).toBe("1.0 1.1 1.4 1.5 2.0.RC1");
});

test("a higher number under another name raises a doubt only if its tag is recent", async () => {
  const tags = "v1.0 v1.1 v1.2 v1.3 v1.4";
  expect(await taggedIn(withSideTag(tags, "kit-2.0", 1))).toBe("1.0 1.1 1.2 1.3 1.4");
  expect(await taggedIn(withSideTag(tags, "kit-2.0", 5))).toBe("?");
});

test("of two tags for one version, the one in the form of the other releases counts", async () => {
  const { tags } = await releasesIn(history("1.0.0-pre1 1.0.0-pre2 1.0.0-pre3 v1.0.0 v1.1.0 1.1.0"));
  expect(tags.get("1.1.0")?.name).toBe("v1.1.0");
});

test("the same goes for two tags under different names", async () => {
  const old = Array.from({ length: 12 }, (_, minor) => `ZIP_1_${minor}`).join(" ");
  const notes = changelog({ "1.13": "a", "1.12": "b" });
  const { tags } = await releasesIn(history(`${old} acme-zip-1.11 acme-zip-1.12 acme-zip-1.13`, notes));
  expect(["1.11", "1.13"].map((version) => tags.get(version)?.name)).toEqual(["ZIP_1_11", "acme-zip-1.13"]);
});

test("a backport below a far higher major is no sign of a typing error", async () => {
  const project = importHistory(folder().init(), [
    { tag: "v0.14.0" },
    { tag: "v15.0.0" },
    { tag: "v0.14.1", branch: "old", from: 1 },
  ]);
  expect(await taggedIn(project)).toBe("0.14.0 0.14.1 15.0.0");
});

test.each([
  ["foo-1.0 bar-3.0 foo-1.1 bar-3.1", "foo-{version}", "1.0 1.1"],
  ["v1.0 v1.1 v1.2 next-2.0", ["v{version}", "next-{version}"], "1.0 1.1 1.2 2.0"],
  ["v1.0 v1.1 v1.2-jre", ["v{version}", "v{version}-jre"], "1.0 1.1 1.2"],
  ["v1.0.0 v1.1.0-jre v1.2.0-jre", ["v{version}", "v{version}-jre"], "1.0.0 1.1.0 1.2.0"],
  ["v1.0 v1.1 v1.2.jre", "v{version}", "1.0 1.1"],
])("%s is a question that the config answers", async (tags, tag, expected) => {
  const project = history(tags);
  expect((await releasesIn(project)).doubt?.remedy).toContain([tag].flat().at(-1));
  expect(await taggedIn(project.write({ "release-floors.json": { tag } }))).toBe(expected);
});

test("each package of a workspace has only its own tags", async () => {
  const project = history(
    "v1.0.0 @acme/cli@3.0.1 acme-core-0.1.36 acme-core-macros-v0.2.0 sdk/metric/v1.5.0 metric/v1.6.0 " +
      "ui@2.0.0 web-v4.0.0 gone-7.0.0 v1.1.0",
    {
      ...packageJson("1.1.0"),
      "packages/cli/package.json": { name: "@acme/cli", version: "3.0.1" },
      "packages/widgets/package.json": { name: "@acme/ui", version: "2.0.0" },
      "packages/new/package.json": { name: "@acme/new", version: "1.0.0" },
      "examples/ui/package.json": { name: "ui-example", version: "0.1.0" },
      "crates/core/Cargo.toml": crate("acme_core", "0.1.36"),
      "crates/macros/Cargo.toml": crate("acme-core-macros", "0.2.0"),
      "sdk/metric/go.mod": "",
      "metric/go.mod": "",
      "tools/metric/go.mod": "",
      "apps/site/main.py": "",
      "release-please-config.json": { packages: { "apps/site": { component: "web" } } },
      ".release-please-manifest.json": { "apps/site": "4.0.0" },
    },
  );
  const expected = {
    ".": "1.0.0 1.1.0",
    "packages/cli": "3.0.1",
    "packages/widgets": "2.0.0",
    "packages/new": "",
    "examples/ui": "",
    "crates/core": "0.1.36",
    "crates/macros": "0.2.0",
    "sdk/metric": "1.5.0",
    metric: "1.6.0",
    "tools/metric": "",
    "apps/site": "4.0.0",
  };
  const found = {};
  for (const dir of Object.keys(expected)) found[dir] = await taggedIn(project, dir);
  expect(found).toEqual(expected);
});

test("a root with no tags of its own takes neither a package's nor those of one that moved out", async () => {
  const project = history("core-1.0.0 gone-2.0.0 gone-2.1.0", { "core/Cargo.toml": crate("core", "1.0.0") });
  expect(await taggedIn(project)).toBe("");
});

test("packages that are named with a release's own words are packages", async () => {
  const project = history("v1.0.0 @acme/tag@2.0.0 @acme/version@3.0.0 release/v4.0.0 acme-release-v5.0.0", {
    ...packageJson("1.0.0"),
    "tag/package.json": { name: "@acme/tag", version: "2.0.0" },
    "release/go.mod": "",
  });
  const found = await Promise.all([".", "tag", "release"].map((dir) => taggedIn(project, dir)));
  expect(found).toEqual(["1.0.0", "2.0.0", "4.0.0"]);
});

test("the only tags are not the project's when its files name other versions", async () => {
  expect(await taggedIn(history("other-0.1.0 other-3.0.0", packageJson("0.1.0")))).toBe("");
});

test("old hotfixes with a fourth number are releases, even beside a package.json", async () => {
  const later = Array.from({ length: 10 }, (_, minor) => `2.${minor}.0`).join(" ");
  const tags = `1.0.0.1 1.0.0.2 ${later}`;
  expect(await taggedIn(history(tags, packageJson("2.9.0")))).toBe(tags);
});

test("old plain tags prove nothing while a module's tags have the root's version", async () => {
  const files = { "pom.xml": pom("2.4-SNAPSHOT"), "core/pom.xml": pom("2.4-SNAPSHOT") };
  expect(await taggedIn(history("1.0 1.1 core-2.2 core-2.3", files))).toBe("?");
});

test("packages that are released together share the plain tags, also after one leaves", async () => {
  const at = (version) => ({
    "a/package.json": JSON.stringify({ name: "a", version }),
    "b/package.json": JSON.stringify({ name: "b", version }),
  });
  const project = importHistory(folder().init(), [
    { tag: "v1.0.0", files: at("1.0.0") },
    { tag: "v1.1.0", files: at("1.1.0") },
    { tag: "b@2.0.0" },
  ]).write({
    "a/package.json": { name: "a", version: "1.2.0" },
    "b/package.json": { name: "b", version: "2.0.0" },
    "c/Cargo.toml": `[package]\nname = "c"\nversion.workspace = true\n`,
    "Cargo.toml": `[workspace.package]\nversion = "1.2.0"\n`,
    "plain/README": "",
  });
  for (const dir of ["a", "c", "plain"]) expect(await taggedIn(project, dir)).toBe("1.0.0 1.1.0");
  expect(await taggedIn(project, "b")).toBe("1.0.0 1.1.0 2.0.0");
});

test("a coming tag is recognised by its name", async () => {
  const releases = await releasesIn(history("acme-1.0 acme-1.1"));
  const names = ["rel/acme-1.2", "v1.2.0", "other-1.2"];
  expect(names.map((name) => releases.versionOfTag(name))).toEqual(["1.2", "1.2", undefined]);
  expect(releases.tagForms).toEqual(["acme-{version}"]);
});

test("a Go module in a major version's folder has the tags of that major", async () => {
  const folders = [".", "v2", "sub", "sub/v2"];
  const modules = Object.fromEntries(folders.map((dir) => [`${dir}/go.mod`, ""]));
  const project = history("v1.0.0 sub/v1.1.0 v2.0.0 sub/v2.1.0 v1.2.0 v2.2.0", modules);
  expect(await Promise.all(folders.map((dir) => taggedIn(project, dir)))).toEqual([
    "1.0.0 1.2.0",
    "2.0.0 2.2.0",
    "1.1.0",
    "2.1.0",
  ]);
});

test("Composer's -p1 is a stable release above its number", async () => {
  const project = history("2.4.6-beta1 2.4.6 2.4.6-p1 2.4.6-p2 2.4.7", { "composer.json": {} });
  expect(await taggedIn(project)).toBe("2.4.6-beta1 2.4.6 2.4.6-p1 2.4.6-p2 2.4.7");
  expect((await releasesIn(project)).versions.isStable("2.4.6-p1")).toBe(true);
});
