import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check, cut } from "../../src/tooling.js";
import { bump, folder, released, snapshot, table } from "../helpers.js";

const PLACEHOLDERS = { placeholders: [{ token: "REPLACEME", files: "**/*.md" }] };

test.each([
  ["placeholders", { "release-floors.json": PLACEHOLDERS }],
  ["mirrors", { "release-floors.json": { mirrors: "**/*.md" }, ...table({ zip: "next" }) }],
  ["a row's mirrors", table({ zip: { since: "next", keyword: "zip", mirrors: ["docs/a.md"] } })],
])(
  "a sparse checkout that hides a file of %s is named by the guard, and stops the cut",
  async (_what, files) => {
    const project = released({ ...files, "docs/a.md": "next floor:zip REPLACEME" });
    project.git("sparse-checkout", "set", "src");
    expect(await check(project)).toMatchObject({
      ok: true,
      proven: false,
      notices: [expect.stringMatching(/^docs\/a\.md.*sparse checkout/)],
    });
    const before = snapshot(bump(project, "1.5.0", "zip"));
    await expect(cut({ cwd: project.dir })).rejects.toThrow(/^docs\/a\.md: a sparse checkout hides/);
    expect(snapshot(project)).toEqual(before);
  },
);

test("a sparse checkout that hides no matching file is cut", async () => {
  const project = released({ "release-floors.json": PLACEHOLDERS, "src/a.md": "REPLACEME", "lib/a.js": "" });
  project.git("sparse-checkout", "set", "src");
  expect((await cut({ cwd: bump(project, "1.5.0").dir })).changes).toHaveLength(1);
});

test.skipIf(process.platform !== "linux")(
  "a file whose name is not UTF-8 is refused if it has a placeholder",
  async () => {
    const project = released({ "release-floors.json": PLACEHOLDERS });
    const path = Buffer.concat([Buffer.from(project.path("caf")), Buffer.from("é.md", "latin1")]);
    writeFileSync(path, "Nothing.");
    expect((await check(project.commit("docs: add"))).ok).toBe(true);
    writeFileSync(path, "REPLACEME");
    await expect(check(project)).rejects.toThrow(/^caf\uFFFD\.md: this file's name is not UTF-8/);
  },
);

test("a file of nothing but tokens is refused by their number", async () => {
  const project = folder({ "release-floors.json": PLACEHOLDERS, "a.md": "REPLACEME\n".repeat(100_001) });
  await expect(check(project)).rejects.toThrow(
    "a.md: this file has more than the limit of 100000 placeholders.",
  );
});

test("a placeholder is found past the first read of a large file", async () => {
  const project = folder({
    "release-floors.json": PLACEHOLDERS,
    "a.md": `${"Words.\n".repeat(50_000)}REPLACEME`,
  });
  expect((await cut({ cwd: project.dir, release: "1.0.0" })).changes).toMatchObject([{ line: 50_001 }]);
});
