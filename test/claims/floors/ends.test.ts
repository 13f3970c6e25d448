import { describe, expect, test } from "vitest";
import { check, cut, preview, repin } from "../../../src/tooling.js";
import { bump, release, released, table, verdicts } from "../../helpers.js";

const evidence = { file: "zip.js", text: "readZip" };
const zip = (more = {}) => ({ since: "1.5.0", keyword: "zip", evidence, ...more });
const CODE = { "zip.js": "readZip" };
const GONE = { "zip.js": null };
const shipped = (rows = {}) =>
  release(released({ ...table({ zip: zip(), ...rows }), ...CODE }), "1.5.0", "zip");

describe("a deleted row", () => {
  test("is dropped when its evidence went too, for the guard and the cut, until a release is without it", async () => {
    const project = shipped().write(table());
    expect((await check(project)).ok).toBe(true);
    project.commit("refactor: drop", { "zip.js": "the rest" });
    expect(verdicts(await check(project))).toEqual(["floor-dropped zip"]);
    expect(verdicts(await cut(bump(project, "1.5.1")))).toEqual(["floor-dropped zip"]);
    expect(verdicts(await check(project.commit("chore: release")))).toEqual(["floor-dropped zip"]);
    project.git("tag", "v1.5.1");
    expect((await check(project)).ok).toBe(true);
  });

  test("may be one that was held, never shown, without evidence, renamed, or removed in a prerelease", async () => {
    const project = shipped({
      held: zip({ since: "next", hold: "a flag" }),
      unshown: zip({ since: "next", evidence: { file: "none.js" } }),
      bare: { since: "1.5.0", exempt: "a chore" },
      removed: zip(),
    });
    const renamed = zip({ evidence: { file: ["zip.js", "lib.js"] } });
    project.commit("refactor: rename", {
      ...table({ archives: renamed, removed: zip() }),
      ...GONE,
      "lib.js": "",
    });
    release(
      project,
      "2.0.0-rc.0",
      "zip",
      table({ archives: renamed, removed: zip({ removed: "2.0.0-rc.0" }) }),
    );
    expect((await check(project.write(table({ archives: renamed })))).findings).toEqual([]);
  });

  test("is no older line's business", async () => {
    const project = shipped();
    project.git("switch", "--create", "1.4.x", "v1.4.0");
    expect((await check(project)).ok).toBe(true);
  });
});

test("an older line reads a newer one's removal from its table", async () => {
  const project = released({ ...table({ zip: zip() }), ...CODE });
  project.git("switch", "--create", "1.5.x");
  release(project, "1.5.0", "zip").git("switch", "main");
  release(project, "2.0.0", "zip", { ...table({ zip: zip({ removed: "2.0.0" }) }), ...GONE }).git(
    "switch",
    "1.5.x",
  );
  expect(await cut(bump(project, "1.5.1"))).toMatchObject({ ok: true, changes: [] });
});

test("a second cut moves the first one's stamps on both ends", async () => {
  const project = shipped().commit("feat!: zip", {
    ...table({ zip: zip({ deprecated: "next", removed: "next" }) }),
    ...GONE,
  });
  await cut({ cwd: project.dir, release: "1.5.1", notes: "zip" });
  const { floors } = await cut({ cwd: project.dir, release: "2.0.0", notes: "zip" });
  expect(floors).toMatchObject([{ since: "1.5.0", deprecated: "2.0.0", removed: "2.0.0" }]);
});

test("code that had only moved gives no date for its removal", async () => {
  const project = release(shipped(), "1.6.0", "Upkeep.", { ...GONE, "lib.js": "readZip" });
  const report = await repin(project.write({ ...table({ zip: zip({ removed: "next" }) }), "lib.js": null }));
  expect(report).toMatchObject({ changes: [], findings: [{ message: expect.stringContaining("lib.js") }] });
});

test("preview says why the notes would not announce a deprecation", async () => {
  const project = shipped();
  project.git("switch", "--create", "topic");
  project.commit("fix: a typo").commit("chore: deprecate zip", table({ zip: zip({ deprecated: "next" }) }));
  expect((await preview(project)).findings).toMatchObject([
    { message: expect.stringMatching(/^The deprecation of zip would ship[^]*leave out its type, chore/) },
  ]);
});
