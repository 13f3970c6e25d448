import { expect, test } from "vitest";
import { assertFloors, check } from "../../src/tooling.js";
import { bump, changelog, folder, packageJson, repository, table, verdicts } from "../helpers.js";

const NOTES = changelog({
  "1.3.1": "Backport.",
  "1.4.2": "Upkeep.",
  "1.4.0": "Faster.",
  "1.4.0-rc.1": "Reads zip.",
  "1.3.0": "Start.",
});

test.each([
  ["next", "pending", []],
  ["1.5.0", "pending", []],
  ["1.4.0", "released", []],
  ["1.4.0-rc.1", "released", []],
  ["1.4.3", "broken", ["not-next-minor zip 1.5.0"]],
  ["2.0.0", "broken", ["not-next-minor zip 1.5.0"]],
  ["1.4.1", "broken", ["never-released zip"]],
  ["1.4.2", "broken", ["keyword-missing zip"]],
  [{ since: "1.4.2", exempt: "a chore" }, "released", []],
  [{ since: "1.4.1", exempt: "a chore" }, "broken", ["never-released zip"]],
  [{ since: "next", keyword: "zip", hold: "not ready" }, "held", []],
])("the pin %j is %s", async (zip, status, expected) => {
  const report = await check(folder({ ...NOTES, ...table({ zip }) }));
  expect(verdicts(report)).toEqual(expected);
  expect(report).toMatchObject({ newest: "1.4.2", proven: false, floors: [{ status }] });
});

test("before the first release, package.json's version stands in for the newest", async () => {
  const report = await check(
    folder({ ...packageJson("0.3.0"), ...table({ a: "0.4.0", b: "0.5.0", c: "0.2.0" }) }),
  );
  expect(verdicts(report)).toEqual(["not-next-minor b 0.4.0", "never-released c"]);
  expect(verdicts(await check(folder(table({ a: "0.1.0", b: "1.0.0" }))))).toEqual([
    "not-next-minor b 0.1.0",
  ]);
});

test("after a prerelease, the next minor is the version it leads to", async () => {
  const project = folder({ ...changelog({ "1.5.0-rc.1": "Upkeep." }), ...table({ a: "1.5.0", b: "1.6.0" }) });
  expect(verdicts(await check(project))).toEqual(["not-next-minor b 1.5.0"]);
});

test("with no changelog the releases are the tags, and keywords are not checked", async () => {
  const project = repository({
    ...table({ zip: "1.4.0" }),
    "release-floors.json": { changelog: false },
    ...NOTES,
  });
  project.git("tag", "1.4.0");
  expect(await check(project)).toMatchObject({ ok: true, newest: "1.4.0", proven: true });
  bump(project, "1.4.1").write(table({ zip: "1.4.0", tar: "1.4.1", rar: "1.3.0" }));
  expect(verdicts(await check(project))).toEqual(["never-released rar"]);
});

test("assertFloors rejects with every finding, its place and its fix", async () => {
  const project = folder({ ...NOTES, ...table({ zip: "1.4.2", tar: "1.9.0" }) });
  await expect(assertFloors(project)).rejects.toThrow(
    /floors\.ts:2 {2}keyword-missing[^]*repin zip --to 1\.4\.0-rc\.1[^]*floors\.ts:3 {2}not-next-minor[^]*repin tar/,
  );
  await expect(assertFloors(project.write(table({ zip: "1.4.0" })))).resolves.toBeUndefined();
});
