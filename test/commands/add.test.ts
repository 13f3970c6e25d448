import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTable } from "../../src/claims/floors/read-table.js";
import { add } from "../../src/tooling.js";
import { folder, snapshot, table } from "../helpers.js";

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
        expect(floors.at(-1)).toMatchObject({ name, keywords: keyword, since: "next" });
      },
    ),
    { numRuns: 300 },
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
  [{ name: "__proto__", keyword: ["a"] }, /cannot be named/],
])("%j is refused", async (options, cause) => {
  await expect(add({ cwd: folder(table({ zip: "next" })).dir, ...options })).rejects.toThrow(cause);
});
