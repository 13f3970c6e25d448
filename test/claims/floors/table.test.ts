import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check, cut } from "../../../src/tooling.js";
import { changelog, folder, snapshot } from "../../helpers.js";

const ZIP = `{ zip: { since: "next", keyword: "zip" } }`;

describe("a table is read, and only its pin is rewritten", () => {
  test.each([
    [
      "src/floors.ts",
      `import type { Floors } from "x";\nexport const floors = ${ZIP} as const satisfies Floors;\n`,
    ],
    ["src/floors.ts", `export const floors: Floors = Object.freeze(${ZIP});\n`],
    ["floors.mts", `const table = ${ZIP};\nexport { table as floors };\n`],
    ["floors.mjs", `// "next" is a pending pin\nexport default ${ZIP.replaceAll('"', "'")};\n`],
    ["floors.js", `export const floors = { "zip": { since: \`next\`, keyword: ["zip", "é 😀"] } };\n`],
    ["floors.js", `/* é 😀 */ exports.floors = ${ZIP};\n`],
    ["floors.cjs", `const floors = ${ZIP};\nmodule.exports = { floors };\n`],
    ["floors.json", `{ "zip": { "since": "next", "keyword": "zip" } }`],
    ["floors.jsonc", `// floors\n{ "zip": { "since": "next", "keyword": "zip", }, }`],
    ["floors.yaml", `# floors\nzip:\n  since: next # soon\n  keyword: zip\n`],
    ["floors.yml", `---\nzip: { since: 'next', keyword: [zip] }\n`],
  ])("%s: %j", async (file, plain) => {
    for (const text of [plain, plain.replaceAll("\n", "\r"), `\uFEFF${plain.replaceAll("\n", "\r\n")}`]) {
      const project = folder({ [file]: text });
      expect((await check(project)).floors).toEqual([
        { name: "zip", since: "next", status: "pending", proven: false },
      ]);
      await cut({ cwd: project.dir, release: "1.5.0", notes: "zip" });
      expect(project.read(file)).toBe(text.replace(/(?<=since"?: ["'`]?)next/, "1.5.0"));
    }
  });
});

test.each([
  ["floors.json", `{ "zip": { "since": "v1.10.0", "keyword": "zip" } }`],
  ["floors.json", `{ "zip": { "since": "1.10", "keyword": "zip" } }`],
  ["floors.yaml", `zip: { since: 1.10, keyword: zip }`],
])("%s %s pins 1.10.0", async (file, text) => {
  const project = folder({ [file]: text, ...changelog({ "1.10.0": "zip" }) });
  expect((await check(project)).floors).toEqual([
    { name: "zip", since: "1.10.0", status: "released", proven: false },
  ]);
});

test.each([
  ["floors.ts", "export const floors = {};"],
  ["floors.json", "{}"],
  ["floors.yaml", "# none yet\n"],
])("an empty %s is valid", async (file, text) => {
  expect(await check(folder({ [file]: text }))).toMatchObject({ ok: true, floors: [] });
});

test("a table is never run", async () => {
  const project = folder({
    "floors.cjs": `require("fs").writeFileSync(__dirname + "/ran", "");\nexports.floors = ${ZIP};`,
  });
  expect((await check(project)).ok).toBe(true);
  expect(existsSync(project.path("ran"))).toBe(false);
});

const row = (text) => `export const floors = {\n  ok: { since: "next", keyword: "ok" },\n${text}\n};\n`;

test.each([
  ["floors.ts", row(`zip: { since: "next" keyword: "zip" },`), 3, /does not parse/],
  ["floors.ts", row("<<<<<<< HEAD"), 3, /merge conflict/],
  ["floors.ts", row(`ok: { since: "next", keyword: "zip" },`), 3, /duplicate "ok": it is already on line 2/],
  ["floors.ts", row(`zip: { since: "next", keywrod: "zip" },`), 3, /unknown field "keywrod"/],
  ["floors.ts", row(`zip: { since: "soon", keyword: "zip" },`), 3, /"soon", is not a version/],
  ["floors.ts", row(`zip: { keyword: "zip" },`), 3, /no "since"/],
  ["floors.ts", row(`zip: { since: "next" },`), 3, /neither "keyword" nor "exempt"/],
  ["floors.ts", row(`zip: { since: "next", keyword: "a", exempt: "b" },`), 3, /both/],
  ["floors.ts", row(`zip: { since: "next", keyword: " " },`), 3, /is empty/],
  ["floors.ts", row(`zip: { since: "next", keyword: [] },`), 3, /empty list/],
  ["floors.ts", row(`zip: { since: "1.0.0", keyword: "a", hold: "b" },`), 3, /on hold/],
  ["floors.ts", row(`zip: { since: VERSION, keyword: "zip" },`), 3, /computed/],
  ["floors.ts", row(`...others,`), 3, /spread/],
  ["floors.ts", row(`zip: { since: "next", keyword: "a", evidence: { text: "b" } },`), 3, /no "file"/],
  ["floors.ts", row(`zip: { since: "next", keyword: "a", evidence: { file: "../b" } },`), 3, /not a file in/],
  ["floors.ts", row(`zip: { since: "next", keyword: "a", detect: { files: "*" } },`), 3, /must be \{ files/],
  ["floors.ts", `export const other = {};`, 1, /no table is exported/],
  ["floors.json", `{\n"zip": {\n"since": next } }`, 3, /not valid JSON/],
  ["floors.json", `[]`, 1, /must be an object/],
  ["floors.json", Buffer.from("\uFEFF{}", "utf16le"), 1, /not UTF-8/],
  ["floors.yaml", `a: { since: next, keyword: a }\na: { since: next, keyword: b }`, 2, /duplicate/],
  ["floors.yaml", `a: { since: &v next, keyword: a }\nb: { since: *v, keyword: b }`, 2, /computed/],
  ["floors.yaml", `a: { since: next, keyword: a }\n---\nb: 1`, 3, /second YAML document/],
])("bad input %#: %s names its line and cause, and nothing is written", async (file, text, line, cause) => {
  const project = folder({ [file]: text });
  const before = snapshot(project);
  await expect(cut({ cwd: project.dir, release: "1.5.0", notes: "ok" })).rejects.toMatchObject({
    name: "InputError",
    file,
    line,
    message: expect.stringMatching(cause),
  });
  expect(snapshot(project)).toEqual(before);
});

test("no table, or two, is an error and never a pass", async () => {
  await expect(check(folder())).rejects.toThrow(/no floors table.*release-floors init/);
  await expect(check(folder({ "floors.json": {}, "floors.yaml": "" }))).rejects.toThrow(
    /could each be the table/,
  );
});
