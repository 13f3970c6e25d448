import { describe, expect, test } from "vitest";
import { check, repin } from "../../../src/tooling.js";
import { clone, release, released, table, verdicts } from "../../helpers.js";

const row = (since, more = {}) => ({ since, keyword: "zip", ...more });
const shipped = (files = table({ zip: "1.5.0" })) =>
  release(release(released(files), "1.5.0", "zip"), "1.6.0");
const isProven = { ok: true, proven: true };

describe("the table moves", () => {
  const moveTo = (project, file) =>
    project.write({
      [file]: project.read("src/floors.ts"),
      "src/floors.ts": null,
      "release-floors.json": { table: file },
    });

  test.each(["lib/floors.ts", "lib/pins.ts"])("to %s, and a red guard stays red", async (file) => {
    const project = moveTo(release(released(table({ zip: "next" })), "1.4.1", "zip"), file);
    expect(verdicts(await check(project))).toEqual(["shipped-earlier zip 1.4.1"]);
    expect(verdicts(await check(project.commit("refactor: move")))).toEqual(["shipped-earlier zip 1.4.1"]);
  });

  test("twice, between paths that only the config of the time names", async () => {
    const project = release(moveTo(released(table({ zip: "next" })), "a/one.ts"), "1.4.1", "zip");
    project.commit("refactor: move", {
      "a/one.ts": null,
      "b/two.json": { zip: row("next") },
      "release-floors.json": { table: "b/two.json" },
    });
    expect(verdicts(await check(project))).toEqual(["shipped-earlier zip 1.4.1"]);
  });

  test("with the whole project, into a folder", async () => {
    const project = release(released(table({ zip: "next" })), "1.4.1", "zip");
    const inner = project.sub("core").write({ "release-floors.json": { tag: "v{version}" } });
    project.git("mv", "src", "package.json", "CHANGELOG.md", "core");
    project.commit("refactor: move");
    expect(verdicts(await check(inner))).toEqual(["shipped-earlier zip 1.4.1"]);
  });
});

describe("a row is renamed", () => {
  test("and its pin holds, before the commit and after any number of releases", async () => {
    const project = shipped().write(table({ zipImport: row("1.5.0") }));
    expect(await check(project)).toMatchObject(isProven);
    release(release(project, "1.7.0"), "1.8.0", "a", table({ archives: row("1.5.0") }));
    expect(await repin(project)).toMatchObject({ ...isProven, changes: [] });
  });

  test("while it is pending, and still counts as shipped, also once it is repinned", async () => {
    const project = release(released(table({ zip: "next" })), "1.4.1", "zip");
    project.commit("refactor: rename", table({ zipImport: row("next") }));
    expect(verdicts(await check(project))).toEqual(["shipped-earlier zipImport 1.4.1"]);
    await repin(project);
    expect(await check(project)).toMatchObject(isProven);
  });

  test("in the commit that corrects its pin", async () => {
    const project = release(released(table({ zip: "next" })), "1.4.1", "zip");
    expect(await check(project.commit("refactor: rename", table({ zipImport: row("1.4.1") })))).toMatchObject(
      isProven,
    );
  });

  test("in two steps, and repin asks", async () => {
    const project = release(shipped(), "1.7.0", "a", table({ zip: "1.5.0", archives: row("1.5.0") }));
    const report = await repin(project.commit("refactor: drop", table({ archives: row("1.5.0") })));
    expect([verdicts(report), report.changes]).toEqual([["not-in-release archives"], []]);
  });

  test("but not when the old row went in another commit, or had another pin", async () => {
    const project = shipped().write(table({ tar: row("1.6.0") }));
    expect(verdicts(await check(project))).toEqual(["not-in-release tar 1.7.0"]);
    project.commit("refactor: drop", table()).commit("feat: tar", table({ tar: "1.5.0" }));
    expect(verdicts(await check(project))).toEqual(["not-in-release tar 1.7.0"]);
  });

  test("and a new row that takes the old name is new", async () => {
    const project = shipped().commit("refactor: rename", table({ legacyZip: row("1.5.0") }));
    project.commit("feat: zip anew", table({ legacyZip: row("1.5.0"), zip: "next" }));
    expect(await check(project)).toMatchObject(isProven);
  });

  test("on the main line, and an old line keeps its name", async () => {
    const project = shipped();
    release(project.commit("refactor: rename", table({ archives: row("1.5.0") })), "2.0.0");
    project.git("switch", "--create", "1.x", "v1.6.0");
    expect(await check(project)).toMatchObject(isProven);
  });
});

describe("an evidence file moves", () => {
  const CODE = "export function readZip() {\n  return 1;\n}\n";
  const floors = (since, evidence) => table({ zip: row(since, { evidence }) });
  const history = (evidence, since = "1.5.0") => shipped({ ...floors(since, evidence), "old/zip.ts": CODE });
  const move = (project, from, to) => project.commit("refactor: move", { [from]: null, [to]: CODE });

  test.each([{ text: "readZip" }, {}])("and is followed through its earlier names, with %j", async (text) => {
    const project = move(history({ file: "old/zip.ts", ...text }), "old/zip.ts", "mid/a.ts");
    move(release(project, "1.7.0"), "mid/a.ts", "new/b.ts").commit(
      "refactor: row",
      floors("1.5.0", { file: "new/b.ts", ...text }),
    );
    for (const copy of [project, clone(project, "--filter=tree:0")])
      expect(await check(copy)).toMatchObject(isProven);
    project.write(floors("next", { file: "new/b.ts", ...text }));
    expect(verdicts(await check(project))).toEqual(["shipped-earlier zip 1.5.0"]);
  });

  test("in the index only", async () => {
    const project = history({ file: "old/zip.ts" }).write(floors("1.5.0", { file: "old/archive.ts" }));
    project.git("mv", "old/zip.ts", "old/archive.ts");
    expect(await check(project)).toMatchObject(isProven);
  });

  test("and where git sees no rename, repin asks", async () => {
    const evidence = { file: "new.ts", text: "readZip" };
    const project = history({ ...evidence, file: "old/zip.ts" }).commit("refactor: split", {
      "old/zip.ts": "// The rest stays.\n",
      "new.ts": CODE,
      ...floors("1.5.0", evidence),
    });
    const { findings, changes } = await repin(project);
    expect([verdicts({ findings }), changes]).toEqual([["not-in-release zip"], []]);
    expect(findings[0]).toMatchObject({
      message: expect.stringContaining("old/zip.ts"),
      fix: "release-floors repin zip --to VERSION",
    });
  });

  test("and while the row still names the old file, repin leaves the pin", async () => {
    const project = release(move(history({ file: "old/zip.ts" }), "old/zip.ts", "new.ts"), "1.7.0");
    expect(await repin(project)).toMatchObject({
      changes: [],
      findings: [{ fix: expect.stringMatching(/^correct the evidence/) }],
    });
  });
});
