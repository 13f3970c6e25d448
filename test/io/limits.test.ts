import { spawnSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI } from "../../scripts/lib/scratch.mjs";
import { folder, table } from "../helpers.js";

/** The caps only catch a blow-up: without the limits, these inputs take gigabytes or hours. */
const capped = ({ dir }) =>
  spawnSync(process.execPath, ["--max-old-space-size=128", CLI], {
    cwd: dir,
    encoding: "utf8",
    timeout: 60_000,
  });

const DEEP = 200_000;
const aliases = Array.from(
  { length: 30 },
  (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]\n`,
);
const evidence = { file: "a", text: "x".repeat(300_000) };

test.each([
  ["floors.json", "[".repeat(DEEP), /nesting goes past the limit of 100 levels/],
  ["floors.yaml", "[".repeat(DEEP), /nesting goes past/],
  ["floors.yaml", "- ".repeat(DEEP), /nesting goes past/],
  ["floors.yaml", `a0: &a0 x\n${aliases.join("")}`, /aliases expand past the limit of 100000 nodes/],
  ["floors.ts", `export default ${"(".repeat(DEEP)}`, /nesting goes past/],
  ["floors.ts", `export default ${"`${".repeat(DEEP)}`, /limit/],
  ["floors.ts", `export default ${"!".repeat(DEEP)}1`, /limit of 1000 operators/],
  ["floors.ts", `export default a${"()".repeat(DEEP)}`, /limit/],
  ["floors.ts", `type A = ${"B<".repeat(DEEP)}`, /limit/],
  ["floors.ts", `type A = ${"B<C, ".repeat(DEEP)}`, /limit/],
  ["floors.ts", `/'/; export default ${"[".repeat(DEEP)}`, /limit/],
  ["floors.json", JSON.stringify({ a: { since: "next", keyword: "a", evidence } }), /limit of 256 KiB/],
  ["release-floors.json", `{"a":`.repeat(DEEP), /nesting goes past/],
])("%s past a limit is refused by name: %#", (file, text, cause) => {
  const { status, stderr } = capped(folder({ [file]: text }));
  expect([status, stderr.split(":")[1]]).toEqual([2, ` ${file}`]);
  expect(stderr).toMatch(cause);
});

test.each([
  ["src/floors.ts", 4],
  ["CHANGELOG.md", 64],
  ["docs.md", 64],
])("%s over %i MiB is refused before it is read", (file, limit) => {
  const project = folder({
    ...table(),
    "CHANGELOG.md": "",
    "docs.md": "",
    "release-floors.json": { mirrors: "docs.md" },
  });
  truncateSync(project.path(file), limit * 2 ** 20 + 1);
  expect(capped(project)).toMatchObject({
    status: 2,
    stderr: `release-floors: ${file}: this file is larger than the limit of ${limit} MiB.\n`,
  });
});

test("a pattern that backtracks without end is stopped", () => {
  const project = folder({
    "release-floors.json": { placeholders: [{ pattern: "(a+)+b", files: "a.md" }] },
    "a.md": "a".repeat(99),
  });
  expect(capped(project)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/a\.md: .*limit of 5 seconds/),
  });
});
