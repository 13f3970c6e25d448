import { expect, test } from "vitest";
import { check, cut, repin, validate } from "../../../src/tooling.js";
import { bump, folder, release, released, table, verdicts } from "../../helpers.js";

const MANIFEST = "bots/a/manifest.yaml";
const manifests = { files: "bots/*/manifest.yaml", key: "requires.acme" };
const detect = { files: "*.txt", pattern: "unzip" };
const zip = (more = {}) => table({ zip: { since: "1.5.0", keyword: "zip", detect, ...more } });
const bundle = (range) => ({ [MANIFEST]: `requires:\n  acme: "${range}"\n`, "bots/a/main.txt": "unzip\n" });
const engine = (range, row = zip()) =>
  released({ "release-floors.json": { manifests }, ...bundle(range), ...row });

test("a bundle of this repository hears of a deprecation, and stops a removal whatever its range", async () => {
  const project = release(engine(">= 1.5.0"), "1.5.0", "zip").write(
    zip({ deprecated: "next", removeBy: "2.0.0" }),
  );
  const warned = {
    ok: true,
    notices: [expect.stringMatching(/^bots\/a\/main\.txt:1: .*deprecated.*by 2\.0\.0/)],
  };
  expect([await check(project), await validate(project)]).toMatchObject([warned, warned]);

  project.write({ ...zip({ removed: "next" }), ...bundle("^1.4.0") });
  const fixed = await validate({ cwd: project.dir, fix: true });
  for (const report of [fixed, await check(project), await cut(bump(project, "1.6.0", "zip"))])
    expect([verdicts(report), report.changes]).toEqual([["floor-removed zip"], []]);
});

test("but not on an older line whose row names a newer one's removal", async () => {
  const project = release(
    release(engine(">= 1.5.0"), "1.5.0", "zip"),
    "2.0.0",
    "zip",
    zip({ removed: "2.0.0" }),
  );
  project.git("switch", "--create", "1.x", "v1.5.0");
  project.write(zip({ removed: "2.0.0" }));
  expect([verdicts(await check(project)), verdicts(await validate(project))]).toEqual([[], []]);
});

test.each([
  ["^1.5.0", []],
  ["^1.4.0", ["floor-too-low zip 1.5.0"]],
  [">= 1.5.0", ["floor-removed zip"]],
])("a third party's bundle with the range %s: %j", async (range, expected) => {
  const project = folder({ ...bundle(range), "release-floors.json": { manifests } });
  project
    .sub("node_modules/acme")
    .write({ ...zip({ removed: "2.0.0" }), "package.json": { name: "acme", version: "2.0.0" } });
  expect(verdicts(await validate({ cwd: project.dir, table: "acme" }))).toEqual(expected);
});

test.each([
  [">= 1.5.0-rc.0", {}],
  [">= 1.5.0-rc.1", {}],
  [">= 1.5.0-rc.0", { detect: undefined }],
])("repin --stable takes %s along, with %j", async (range, more) => {
  const row = JSON.parse(JSON.stringify({ since: "1.5.0-rc.0", keyword: "zip", detect, ...more }));
  const project = release(release(engine(range, table({ zip: row })), "1.5.0-rc.0", "zip"), "1.5.0");
  expect((await repin({ cwd: project.dir, stable: true })).findings).toEqual([]);
  expect(project.read(MANIFEST)).toBe(bundle(">= 1.5.0")[MANIFEST]);
});
