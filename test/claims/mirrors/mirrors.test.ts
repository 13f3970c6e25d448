import { describe, expect, test } from "vitest";
import { check, cut, repin } from "../../../src/tooling.js";
import { bump, release, released, repository, snapshot, table, verdicts } from "../../helpers.js";

const withMirror = (text, floors: object = { zip: "1.5.0" }) =>
  released({ ...table(floors), "release-floors.json": { mirrors: ["pkg/**"] }, "pkg/copy.txt": text });

test.each([
  [
    `const Since = "1.5.0" // floor:zip\ndep = "1.5.0"\n`,
    `const Since = "2.0.0" // floor:zip\ndep = "1.5.0"\n`,
  ],
  ["Available since v1.5.0. <!-- floor:zip -->", "Available since v2.0.0. <!-- floor:zip -->"],
  ["\uFEFFé 1.5.0 # floor:zip\r\n", "\uFEFFé 2.0.0 # floor:zip\r\n"],
  ["Needs Go 1.21 and acme 1.5 (floor:zip).", "Needs Go 1.21 and acme 2.0.0 (floor:zip)."],
  ["1.5.0 floor:zip, 1.5.0 floor:zip, 1.5.0", "2.0.0 floor:zip, 2.0.0 floor:zip, 1.5.0"],
  ["1.5.0 // Floor: zip\n{ floor: 3 }", "2.0.0 // Floor: zip\n{ floor: 3 }"],
])("a cut of 2.0.0 moves only the mirror in %j", async (before, after) => {
  const project = withMirror(before);
  expect((await check(project)).ok).toBe(true);
  await cut(bump(project, "2.0.0", "zip"));
  expect(project.read("pkg/copy.txt")).toBe(after);
});

test("a copy that differs and a name that is unknown are red, and stop a cut", async () => {
  const project = withMirror(`a = "1.4.0" # floor:zip\nb = "next" # floor:zpi\n`);
  const expected = ["mirror-drift zip 1.5.0", "unknown-floor zpi"];
  expect(verdicts(await check(project))).toEqual(expected);
  const before = snapshot(bump(project, "1.5.0", "zip"));
  expect(verdicts(await cut(project))).toEqual(expected);
  expect(snapshot(project)).toEqual(before);
});

test("repin moves copies with their floor, and mends those that drifted", async () => {
  const project = release(
    withMirror("next floor:zip\n1.0.0 floor:tar\n", { zip: "next", tar: "1.4.1" }),
    "1.4.1",
    "zip tar",
  );
  expect((await repin(project)).ok).toBe(true);
  expect(project.read("pkg/copy.txt")).toBe("1.4.1 floor:zip\n1.4.1 floor:tar\n");
});

test("the copy of a held floor stays", async () => {
  const project = withMirror("next floor:zip\n", { zip: { since: "next", keyword: "zip", hold: "flag" } });
  expect(await cut(bump(project, "1.5.0"))).toMatchObject({ ok: true, changes: [] });
});

test.each([
  ["a marker with no version before it", "1.5.0\n// floor:zip 1.5.0\n", 2, /no version or "next" before it/],
  ["Latin-1", Buffer.from("1.5.0 floor:zip\ncafé\n", "latin1"), 2, /not UTF-8/],
  ["UTF-16", Buffer.from("\uFEFF1.5.0 floor:zip\n", "utf16le"), 1, /not UTF-8/],
])("%s is refused by name", async (_what, content, line, cause) => {
  await expect(check(withMirror(content))).rejects.toMatchObject({
    file: "pkg/copy.txt",
    line,
    message: expect.stringMatching(cause),
  });
});

test("a binary file with no marker is passed over", async () => {
  expect((await check(withMirror(Buffer.from([0xff, 0, 0xfe, 1])))).ok).toBe(true);
});

describe("the copy on a line", () => {
  const marked = (line, since) => withMirror(`${line} # floor:zip`, { zip: { since, exempt: "test" } });
  const lineOf = (project) => project.read("pkg/copy.txt").replace(" # floor:zip", "");

  test.each([
    ["Since next (needs Node 18.0.0)", "next", "Since 2.0.0 (needs Node 18.0.0)"],
    ["Since next; see the next section", "next", "Since 2.0.0; see the next section"],
    ["acme-1.5.0-linux.tar.gz", "1.5.0", "acme-2.0.0-linux.tar.gz"],
    ["acme-next-linux.tar.gz", "next", "acme-2.0.0-linux.tar.gz"],
    ["acme 1.5.0+linux", "1.5.0", "acme 2.0.0+linux"],
    [">=1.5.0,<2.0.0", "1.5.0", ">=2.0.0,<2.0.0"],
  ])("of %j is the value that equals the pin", async (before, since, after) => {
    const project = marked(before, since);
    await cut(bump(project, "2.0.0"));
    expect([lineOf(project), (await check(project)).ok]).toEqual([after, true]);
  });

  test.each([
    ["acme-1.0.0-linux.tar.gz", "acme-1.5.0-linux.tar.gz"],
    [">=1.0.0,<2.0.0", ">=1.5.0,<2.0.0"],
    [">=1.3.0,<1.5.0", ">=1.5.0,<1.5.0"],
    ["Since 1.3.0 (needs Node 18.0.0)", "Since 1.5.0 (needs Node 18.0.0)"],
    ["acme-1.5.0-rc.1-linux", "acme-1.5.0-linux"],
  ])("of %j, which drifted, is the only candidate or the only release of ours", async (before, after) => {
    const project = release(marked(before, "1.5.0"), "1.5.0-rc.1");
    await repin({ cwd: project.dir, names: ["zip"] });
    expect(lineOf(project)).toBe(after);
  });

  test.each([
    "see the next section",
    "Node 18.0.0 or Deno 2.1.0",
    "1.3.0 or 1.4.0",
    "[1.5.0](releases/v1.5.0)",
    "1.5.x",
  ])("of %j cannot be told, so nothing is written", async (line) => {
    const project = marked(line, "1.5.0");
    expect(verdicts(await repin(project))).toEqual(["mirror-ambiguous zip"]);
    expect(verdicts(await cut(bump(project, "2.0.0")))).toEqual(["mirror-ambiguous zip"]);
    expect(lineOf(project)).toBe(line);
  });

  test("may be there twice once its pin is released", async () => {
    expect((await check(release(marked("[1.5.0](releases/v1.5.0)", "1.5.0"), "1.5.0"))).ok).toBe(true);
  });

  test.each([
    ["1.4", "1.5rc1", "1.6"],
    ["23.01.0", "23.04.0", "23.07.0"],
    ["1.2.3.0", "1.2.3.1", "1.2.3.2"],
    ["5.0.0.Final", "5.1.0.Final", "6.0.0.Final"],
    ["1290.v0a1b2c3d4e5f", "1305.v04f5ec1f3743", "1311.vd4f5ec1f3700"],
  ])("is read as the project spells its versions, after %s", async (newest, first, second) => {
    const project = repository({ ...table(), "release-floors.json": { mirrors: "a" }, a: "" });
    project.git("tag", newest);
    project.commit("feat: zip", {
      ...table({ zip: { since: "next", exempt: "test" } }),
      a: "acme-next.zip, Java 8 # floor:zip",
    });
    for (const version of [first, second]) {
      expect((await cut({ cwd: project.dir, release: version })).findings).toEqual([]);
      expect(project.read("a")).toBe(`acme-${version}.zip, Java 8 # floor:zip`);
    }
  });
});

test("a file that a row lists must have a copy, and needs no config", async () => {
  const zip = { since: "next", keyword: "zip", mirrors: ["./pkg/x.go", "pkg/gone.go"] };
  const project = released({ ...table({ zip }), "pkg/x.go": `const Since = "next"\n` });
  expect(verdicts(await cut(bump(project, "1.5.0", "zip")))).toEqual([
    "mirror-missing zip",
    "mirror-missing zip",
  ]);
  project.write({
    ...table({ zip: { ...zip, mirrors: "./pkg/x.go" } }),
    "pkg/x.go": `const Since = "next" // floor:zip\n`,
  });
  expect((await cut(project)).ok).toBe(true);
  expect(project.read("pkg/x.go")).toBe(`const Since = "1.5.0" // floor:zip\n`);
});

test("each release line's copies say that line's version", async () => {
  const zip = (fields, copy) => ({
    ...table({ zip: { since: "2.1.0", keyword: "zip", mirrors: ["a"], ...fields } }),
    a: `${copy} floor:zip`,
  });
  const project = released();
  project.git("branch", "1.x");
  release(release(project, "2.0.0"), "2.1.0", "zip", zip({}, "2.1.0")).git("switch", "1.x");
  expect((await check(project.commit("feat: zip", zip({}, "2.1.0")))).ok).toBe(true);
  expect((await cut(bump(project, "1.5.0", "zip"))).findings).toEqual([]);
  expect(project.read("a")).toBe("1.5.0 floor:zip");
  project.commit("chore: release").git("tag", "v1.5.0");

  const backported = (copy) => project.write(zip({ backports: ["1.5.0"] }, copy));
  expect(verdicts(await check(backported("2.1.0")))).toEqual([]);
  expect((await repin(backported("next"))).changes).toMatchObject([{ file: "a", to: "1.5.0" }]);
  project.git("switch", "--force", "main");
  expect(verdicts(await check(backported("1.5.0")))).toEqual(["mirror-drift zip 2.1.0"]);
});
