import { expect, test } from "vitest";
import schema from "../../../schema.json" with { type: "json" };
import { jsonSchema } from "../../../scripts/lib/json-schema.mjs";
import { check } from "../../../src/tooling.js";
import { changelog, folder, table } from "../../helpers.js";

const placeholder = (fields) => ({ placeholders: [{ files: "*.md", ...fields }] });

test.each([
  [{ mirror: ["*.md"] }, 2, /unknown key "mirror". The keys are table, changelog/],
  [{ tag: "v" }, 2, /must contain \{version\}/],
  [{ changelog: true }, 2, /a path, a list of globs, or false/],
  [{ changelog: "NEWS.md" }, 2, /matches no file/],
  [{ mirrors: ["*.md", "*.go"] }, 2, /"\*\.go" matches no file/],
  [{ mirrors: ["*.md", "!*.md"] }, 2, /leave no file/],
  [{ mirrors: "../*.md" }, 2, /outside the repository/],
  [{ manifests: { files: "*.md" } }, 2, /"manifests.key" is missing/],
  [placeholder({}), 3, /exactly one of/],
  [placeholder({ tokn: "X" }), 5, /unknown key "placeholders.0.tokn"/],
  [placeholder({ pattern: "(" }), 3, /does not compile/],
  [placeholder({ pattern: "x*" }), 3, /matches empty text/],
  [placeholder({ token: "X", format: "{major}.{mnior}" }), 3, /unknown field \{mnior\}/],
  [placeholder({ token: "X", format: "X {major}" }), 3, /stamp it again/],
  [[], 1, /must be an object/],
  [`{\n"tag": "v{version}",\n"tag": "{version}" }`, 3, /duplicate/],
])("the config %j is refused on line %i", async (config, line, cause) => {
  const project = folder({ ...table(), "a.md": "", "release-floors.json": config });
  await expect(check(project)).rejects.toMatchObject({
    file: "release-floors.json",
    line,
    message: expect.stringMatching(cause),
  });
});

test("the config names the table and archived changelogs", async () => {
  const project = folder({
    "release-floors.json": { table: "pkg/pins.json", changelog: ["CHANGELOG.md", "old/*.md"] },
    "pkg/pins.json": { zip: { since: "1.2.0", keyword: "zip" } },
    ...changelog({ "2.0.0": "Upkeep." }),
    "old/v1.md": "## 1.2.0\n\n- zip\n",
  });
  expect(await check(project)).toMatchObject({ ok: true, newest: "2.0.0", floors: [{ status: "released" }] });
});

test("schema.json is what `npm run generate` writes", () => {
  expect(schema).toEqual(jsonSchema);
});
