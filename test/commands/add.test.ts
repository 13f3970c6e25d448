import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTable } from "../../src/claims/floors/read-table.js";
import { add } from "../../src/tooling.js";
import { folder, release, released, snapshot, table, verdicts } from "../helpers.js";

const STYLES = [
  [
    "floors.ts",
    `export const floors = {} as const;\n`,
    `export const floors = {\n  zip: { since: "next", keyword: "zip" },\n} as const;\n`,
  ],
  [
    "floors.ts",
    `export default {\r\n\ta: { since: 'next', keyword: 'a' } // first\r\n}\r\n`,
    `export default {\r\n\ta: { since: 'next', keyword: 'a' }, // first\r\n\tzip: { since: 'next', keyword: 'zip' }\r\n}\r\n`,
  ],
  [
    "floors.js",
    `export default {\n    a: {\n        since: "next",\n        keyword: "a",\n    },\n};\n`,
    `export default {\n    a: {\n        since: "next",\n        keyword: "a",\n    },\n    zip: {\n        since: "next",\n        keyword: "zip",\n    },\n};\n`,
  ],
  ["floors.json", `{}\n`, `{\n  "zip": {\n    "since": "next",\n    "keyword": "zip"\n  }\n}\n`],
  [
    "floors.json",
    `{ "a": { "since": "next", "keyword": "a" } }`,
    `{ "a": { "since": "next", "keyword": "a" }, "zip": { "since": "next", "keyword": "zip" } }`,
  ],
  ["floors.yaml", `# floors`, `# floors\nzip:\n  since: "next"\n  keyword: "zip"\n`],
  [
    "floors.yaml",
    `a:\n  since: next\n  keyword: a # first\n`,
    `a:\n  since: next\n  keyword: a # first\nzip:\n  since: next\n  keyword: zip\n`,
  ],
  [
    "floors.yaml",
    `a: { since: next, keyword: a }\n`,
    `a: { since: next, keyword: a }\nzip: { since: next, keyword: zip }\n`,
  ],
];

test.each(STYLES)("it keeps the style of %s %j", async (file, before, after) => {
  const project = folder({ [file]: before });
  await add({ cwd: project.dir, name: "zip", keyword: ["zip"] });
  expect(project.read(file)).toBe(after);
});

test("any name and keyword come back as they were given", async () => {
  const project = folder();
  const unit = fc.constantFrom(
    ..."a1 \"'`\\\n\t:#,{}[]$&*-é\u2028\u0085\u001b".split(""),
    "true",
    "<<",
    "${x}",
    "😀",
  );
  const text = fc.string({ unit, minLength: 1 }).filter((drawn) => drawn.trim() !== "" && drawn !== "a");
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...STYLES),
      text,
      fc.array(text, { minLength: 1, maxLength: 2 }),
      async ([file, before], name, keyword) => {
        await add({
          cwd: project.write({ [file]: before, "release-floors.json": { table: file } }).dir,
          name,
          keyword,
        });
        const { floors } = await parseTable({ file, path: "", text: project.read(file) });
        expect(floors.find((floor) => floor.name === name)).toMatchObject({
          keywords: keyword,
          since: "next",
        });
      },
    ),
    { numRuns: 300 },
  );
});

const ROW = `{ since: "next", keyword: "a" }`;

test.each([
  ["floors.js", `export default {\n  a: R,\n@  // on z\n  z: R,\n};`, "  m: R,\n"],
  ["floors.js", `export default { // all\r\n@  // on z\r\n  z: R\r\n};`, "  m: R,\r\n"],
  ["floors.js", `export default { a: R, @Z: R };`, "m: R, "],
  ["floors.js", `export default { @z: R };`, "m: R, "],
  ["floors.js", `export default {\n  Z: R,\n  a: R,\n@  x: R,\n};`, "  m: R,\n"],
  ["floors.js", `export default {\n  z: R,\n  a: R,\n@};`, "  m: R,\n"],
  ["floors.yaml", `a: R\n@# on z\nz: R\n`, "m: R\n"],
  ["floors.yaml", `# All floors\n@z: R\n`, "m: R\n"],
  ["floors.yaml", `# All floors\n\n@# on z\nz: R\n`, "m: R\n"],
  ["floors.yaml", `\uFEFF@z: R\n`, "m: R\n"],
])("the row goes in name order, where the table has one: %s %j", async (file, layout, added) => {
  const text = (row) => layout.replace("@", row).replaceAll("R", ROW);
  const project = folder({ [file]: text("") });
  await add({ cwd: project.dir, name: "m", keyword: ["a"] });
  expect(project.read(file)).toBe(text(added));
});

test("a feature that is out gets the release that git shows, and no other", async () => {
  const project = release(release(released({ "zip.js": "readZip" }), "1.5.0", "zip"), "1.6.0", "zip");
  const zip = { cwd: project.dir, name: "zip", keyword: ["zip"] };
  const evidence = { file: ["zip.js"], text: ["readZip"] };
  const refused = await add({ ...zip, ...evidence, since: "1.6" });
  expect([verdicts(refused), refused.findings[0].fix]).toEqual([
    ["shipped-earlier zip 1.5.0"],
    "give --since 1.5.0",
  ]);
  expect((await add({ ...zip, since: "1.5.0" })).findings[0].fix).toContain("--file");
  await expect(add({ ...zip, ...evidence, text: ["typo"] })).rejects.toThrow(/is no evidence/);
  expect(project.git("status", "--porcelain")).toBe("");

  expect((await add({ ...zip, ...evidence })).floors).toMatchObject([{ status: "released", proven: true }]);
  expect(project.read("src/floors.ts")).toContain(
    `zip: { since: "1.5.0", keyword: "zip", evidence: { file: "zip.js", text: "readZip" } },`,
  );
});

test("--exempt, --hold and --dry-run", () => {
  const project = folder(table());
  project.cli(["add", "tar", "--keyword", "tar", "--dry-run"]);
  project.cli(["add", "zip", "--exempt", "a chore", "--hold", "a flag"]);
  expect(snapshot(project)).toEqual(table({ zip: { since: "next", exempt: "a chore", hold: "a flag" } }));
});

test.each([
  [{ name: "zip", keyword: ["zip"] }, /floors\.ts:2: there is already a floor named zip/],
  [{ name: "tar" }, /Give --keyword/],
  [{ name: "tar", keyword: [" "] }, /must not be empty/],
  [{ name: "tar", keyword: ["a"], text: ["a"] }, /--text needs --file/],
  [{ name: "tar", keyword: ["a"], since: "soon" }, /--since needs a version/],
  [{ name: "tar", keyword: ["a"], since: "1.0.0", hold: "a" }, /cannot be held/],
  [{ name: "__proto__", keyword: ["a"] }, /cannot be named/],
])("%j is refused", async (options, cause) => {
  await expect(add({ cwd: folder(table({ zip: "next" })).dir, ...options })).rejects.toThrow(cause);
});
