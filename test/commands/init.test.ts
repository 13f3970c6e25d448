import { expect, test } from "vitest";
import { parse } from "yaml";
import { add, check, init } from "../../src/tooling.js";
import { packageJson, repository, snapshot } from "../helpers.js";

const NPM = packageJson("1.0.0");

/** Also holds that a second run changes nothing, and that a floor can then be added and guarded. */
async function initialised(files, tag?) {
  const project = repository(files);
  if (tag) project.git("tag", tag);
  const report = await init(project);
  const written = snapshot(project);
  await init(project);
  expect(snapshot(project)).toEqual(written);
  await add({ cwd: project.dir, name: "zip", keyword: ["zip"] });
  expect(await check(project)).toMatchObject({ ok: true, floors: [{ name: "zip" }] });
  return { written, notices: report.notices.join("\n") };
}

test.each([
  [{ ...NPM, "tsconfig.json": {}, "src/a.ts": "" }, "src/floors.ts", "satisfies Floors"],
  [packageJson("1.0.0", { type: "module" }), "floors.js", "export const floors"],
  [NPM, "floors.js", "exports.floors"],
  [{ "go.mod": "module acme\n" }, "floors.json", "{}"],
  [{ "release-floors.json": { table: "pkg/pins.yaml" } }, "pkg/pins.yaml", "# Version floors"],
])("the table suits the project: %#", async (files, file, text) => {
  expect((await initialised(files)).written[file]).toContain(text);
});

test("it finds the changelog and the tag style", async () => {
  const { written, notices } = await initialised({ "NEWS.md": "# 1.0.0\n" }, "acme-1.0.0");
  expect(JSON.parse(written["release-floors.json"])).toEqual({ changelog: "NEWS.md", tag: "acme-{version}" });
  expect(notices).toContain("npx release-floors --apply --release");
});

const PLUGIN = { "release-floors/release-it": {} };
const OWN = "release-floors/semantic-release";

test.each([
  [".release-it.json", { plugins: { other: {} } }, { plugins: { other: {}, ...PLUGIN } }],
  [".release-it.yaml", "git:\n  push: false\n", { git: { push: false }, plugins: PLUGIN }],
  [".release-it.yaml", "plugins:\n", { plugins: PLUGIN }],
  [
    "package.json",
    { version: "1.0.0", "release-it": {} },
    { version: "1.0.0", "release-it": { plugins: PLUGIN } },
  ],
  [
    ".releaserc.yml",
    "plugins:\n  - '@semantic-release/release-notes-generator'\n  - '@semantic-release/npm'\n  - ['@semantic-release/git', { assets: [package.json] }]\n",
    {
      plugins: [
        "@semantic-release/release-notes-generator",
        OWN,
        "@semantic-release/npm",
        ["@semantic-release/git", { assets: ["package.json", "floors.js"] }],
      ],
    },
  ],
  [
    ".releaserc",
    { plugins: ["@semantic-release/git"] },
    {
      plugins: [
        OWN,
        ["@semantic-release/git", { assets: expect.arrayContaining(["CHANGELOG.md", "floors.js"]) }],
      ],
    },
  ],
])("it wires %s %j", async (file, before, after) => {
  expect(parse((await initialised({ ...NPM, [file]: before })).written[file])).toEqual(after);
});

test.each([
  [".release-it.js", "export default { plugins: {} };\n", `"release-floors/release-it": {}`],
  [".release-it.toml", "[git]\n", `[plugins."release-floors/release-it"]`],
  ["release.config.cjs", "module.exports = make();\n", OWN],
])("it prints the lines for %s, and leaves it alone", async (file, text, line) => {
  const { written, notices } = await initialised({ ...NPM, [file]: text });
  expect(written[file]).toBe(text);
  expect(notices).toContain(line);
});

test("it chains onto scripts that are there", async () => {
  const scriptsAfter = async (scripts, files = {}) =>
    JSON.parse(
      (await initialised({ ...packageJson("1.0.0", { scripts }), ...files })).written["package.json"],
    ).scripts;
  expect(
    await scriptsAfter({ bump: "changeset version && npm install" }, { ".changeset/config.json": {} }),
  ).toEqual({
    bump: "changeset version && release-floors --apply && npm install",
  });
  expect(await scriptsAfter({ preversion: "npm test" })).toEqual({
    preversion: "npm test && release-floors --apply --dry-run",
    version: "release-floors --apply && git add --update",
  });
});

test("--dry-run writes nothing", async () => {
  const project = repository(NPM);
  expect((await init({ cwd: project.dir, dryRun: true })).changes.map(({ file }) => file)).toEqual([
    "floors.js",
    "package.json",
  ]);
  expect(project.git("status", "--porcelain")).toBe("");
});
