import { expect, test } from "vitest";
import { check, cut, repin } from "../../../src/tooling.js";
import { bump, release, released, snapshot, table, verdicts } from "../../helpers.js";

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
