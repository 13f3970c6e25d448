import { expect, test } from "vitest";
import { parse } from "yaml";
import { add, check, init } from "../../src/tooling.js";
import { folder, packageJson, repository, snapshot } from "../helpers.js";

const NPM = packageJson("1.0.0");
const PYPROJECT = `[project]\nname = "acme"\nversion = "1.0"\n`;

/** Also checks that a second run changes nothing, and that a floor can then be added and guarded. */
async function initialised(files, tag?) {
  const project = repository(files);
  if (tag) project.git("tag", tag);
  const report = await init(project);
  const written = snapshot(project);
  await init(project);
  expect(snapshot(project)).toEqual(written);
  await add({ cwd: project.dir, name: "zip", keyword: ["zip"] });
  expect(await check(project)).toMatchObject({ ok: true, floors: [{ name: "zip" }] });
  return { written, summary: report.summary, notices: report.notices.join("\n") };
}

test.each([
  [{ ...NPM, "tsconfig.json": {}, "src/a.ts": "" }, "src/floors.ts", "floors = {} as const;"],
  [
    { ...packageJson("1.0.0", { devDependencies: { "release-floors": "*" } }), "tsconfig.json": {} },
    "floors.ts",
    "satisfies Floors",
  ],
  [{ "pyproject.toml": PYPROJECT, "tsconfig.json": {} }, "floors.json", "{}"],
  [packageJson("1.0.0", { type: "module" }), "floors.js", "export const floors"],
  [NPM, "floors.js", "exports.floors"],
  [{ ...packageJson("0.1.0"), "galaxy.yml": "version: 2.0.0\n" }, "floors.json", "{}"],
  [{ "go.mod": "module acme\n" }, "floors.json", "{}"],
  [{ "release-floors.json": { table: "pkg/pins.yaml" } }, "pkg/pins.yaml", "# Version floors"],
])("the table suits the project: %#", async (files, file, text) => {
  expect((await initialised(files)).written[file]).toContain(text);
});

test("it says what discovery finds, and writes no config for it", async () => {
  const files = { "pyproject.toml": PYPROJECT, "CHANGES.rst": "1.0\n---\n\n- Start.\n" };
  const { written, summary, notices } = await initialised(files, "acme-1.0");
  expect(Object.keys(written).sort()).toEqual(["CHANGES.rst", "floors.json", "pyproject.toml"]);
  expect(summary).toMatch(
    /Changelog: CHANGES.rst. Tags: acme-{version}. Version file: pyproject.toml \(PEP 440\)/,
  );
  expect(notices).toMatch(/\n {2}release-floors --apply$/);
});

test("it records the changelog and the tag that only the release tool's config tells", async () => {
  const config = { git: { tagName: "ship/${version}" }, plugins: { notes: { infile: "site/log.md" } } };
  const { written } = await initialised(
    { ...NPM, ".release-it.json": config, "site/log.md": "# 1.0.0\n" },
    "v1.0.0",
  );
  expect(JSON.parse(written["release-floors.json"])).toEqual({
    changelog: "site/log.md",
    tag: ["ship/{version}", "v{version}"],
  });
});

test("at a workspace's root it serves each published package, with that package's own tool", async () => {
  const part = (name, fields = {}) => ({
    [`packages/${name}/package.json`]: { name, version: "1.0.0", ...fields },
  });
  const scripts = { release: "release-it --config ../../shared.json" };
  const project = repository({
    ...packageJson("0.0.0", { workspaces: ["packages/*"], devDependencies: { "release-it": "*" } }),
    "shared.json": {},
    ...part("a", { scripts }),
    ...part("b", { scripts }),
    ...part("c", { release: { plugins: [] } }),
    ...part("demo", { private: true }),
  });
  expect((await init(project)).changes.map(({ file }) => file)).toEqual([
    ...["a", "b", "c"].map((name) => `packages/${name}/floors.js`),
    "shared.json",
    "packages/c/package.json",
  ]);
  expect((await init(project)).changes).toEqual([]);
  expect(await check(project)).toMatchObject({ ok: true, packages: { length: 3 } });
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

test("--dry-run writes nothing", async () => {
  const project = repository(NPM);
  expect((await init({ cwd: project.dir, dryRun: true })).changes.map(({ file }) => file)).toEqual([
    "floors.js",
    "package.json",
  ]);
  expect(project.git("status", "--porcelain")).toBe("");
});

test.each([
  [{ ...NPM, "package-lock.json": {} }, "npm ci", "npx "],
  [NPM, "npm install", "npx "],
  [{ ...NPM, "pnpm-lock.yaml": "" }, "pnpm install", "pnpm exec "],
  [packageJson("1.0.0", { packageManager: "yarn@4.0.0" }), "yarn install", "yarn "],
  [{ ...NPM, "bun.lock": "" }, "bun install", "bun run "],
  [{ "go.mod": "" }, "npm install --global", ""],
])("it prints the project's own package manager: %#", async (files, install, exec) => {
  const steps = [{ uses: "googleapis/release-please-action@v4" }];
  const project = folder({ ...files, ".github/workflows/a.yml": { jobs: { a: { steps } } } });
  const { notices, summary } = await init({ cwd: project.dir, dryRun: true });
  const printed = [...notices, summary].join("\n");
  expect(printed).toMatch(new RegExp(`- run: .*${install}`));
  expect(new Set(printed.match(/(?<=^ +)(?:\w+ )*(?=release-floors )/gm))).toEqual(new Set([exec]));
});

test.each([
  [{ files: ["lib"] }, {}, ["lib", "floors.js"]],
  [{ files: ["*.js"] }, {}, ["*.js"]],
  [{ files: ["./src/"] }, { "src/a.js": "" }, ["./src/"]],
  [{ files: ["dist"], scripts: { build: "rollup" } }, { "src/a.js": "" }, ["dist"]],
])("the package ships a new table: %j", async (fields, files, shipped) => {
  const project = folder({ ...packageJson("1.0.0", fields), ...files });
  await init(project);
  expect(JSON.parse(project.read("package.json")).files).toEqual(shipped);
});
