import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { init } from "../../src/tooling.js";
import { commitsFile } from "../../src/tools/semantic-release/git-assets.js";
import { analyzeCommits } from "../../src/tools/semantic-release/release-rules.js";
import { loadConvention } from "../../src/tools/shared/conventional.js";
import { packageJson, release, released, repository, table } from "../helpers.js";
import { ANALYZER, GENERATOR, merge, previewAndRelease, semanticRelease } from "./helpers.js";

const OWN = "release-floors/semantic-release";
const GIT = "@semantic-release/git";
const besideTool = createRequire(createRequire(import.meta.url).resolve("semantic-release"));
const CONFIG = { plugins: [GENERATOR] };

test.each([
  [{ ...packageJson("1.0.0", { release: CONFIG }), ".releaserc.json": CONFIG }],
  [{ ".releaserc.yaml": CONFIG, ".releaserc.yml": CONFIG }],
  [{ ".releaserc": "\n", ".releaserc.json": CONFIG }],
  [{ ".config/releaserc": `{ plugins: ["${GENERATOR}"] }`, "release.config.js": "module.exports = {};" }],
  [{ ".releaserc.json": { branches: ["main"] } }],
])("init wires the config that semantic-release loads: %j", async (files) => {
  const project = repository({ ...packageJson("1.0.0"), ...files });
  expect((await init(project)).changes).toHaveLength(2);
  const { plugins } = (await besideTool("cosmiconfig").cosmiconfig("release").search(project.dir)).config;
  expect(plugins[plugins.indexOf(GENERATOR) + 1]).toBe(OWN);
});

test.each([
  ["src/*", false],
  ["src/g*", false],
  ["src", true],
  ["./src/gate/", true],
  ["src/**", true],
  ["**/*.json", true],
  [[{ path: "src/gate" }], true],
  [[["src", "!src/gate"]], false],
  [["src", "!src/gate"], true],
  [undefined, false],
])("the assets %j commit src/gate/floors.json: %s", (assets, expected) => {
  expect(commitsFile(assets, "src/gate/floors.json")).toBe(expected);
});

test("the increment is the commit analyzer's, whatever the rules", async () => {
  const analyzer = await import(pathToFileURL(besideTool.resolve(ANALYZER)).href);
  const convention = await loadConvention(PACKAGE_ROOT, { preset: { name: "angular" } });
  const message = fc.constantFrom(
    "feat: a",
    "fix(ui): a",
    "perf: a",
    "docs(ui): a",
    "feat!: a",
    "FIX: a",
    "wip",
    "chore: a\n\nBREAKING CHANGE: b",
    'Revert "feat: b"\n\nThis reverts commit 1234567.',
  );
  const rule = fc.record(
    {
      release: fc.constantFrom("major", "minor", "patch", false),
      type: fc.constantFrom("feat", "docs", "f*"),
      scope: fc.constant("ui"),
      breaking: fc.constant(true),
    },
    { requiredKeys: ["release"] },
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(message, { maxLength: 3 }),
      fc.array(rule, { maxLength: 3 }),
      async (messages, rules) => {
        const commits = messages.map((text, at) => ({
          message: text,
          hash: `abcdef${at}`,
          date: "2020-01-01",
        }));
        const context = { commits, cwd: PACKAGE_ROOT, logger: { log() {} } };
        const real = await analyzer.analyzeCommits({ releaseRules: rules }, context);
        expect(analyzeCommits(await convention.parse(commits), rules)).toBe(real ?? undefined);
      },
    ),
    { numRuns: 300 },
  );
});

const pending = table({ zip: "next" });
const commit = (message) => (project) => project.commit(message, pending);
const plugins = (assets) => [ANALYZER, GENERATOR, "@semantic-release/changelog", OWN, [GIT, { assets }]];

test.each([
  ["a fix", {}, commit("fix: zip"), "1.4.2"],
  ["a merge commit's title", {}, (project) => merge(project, "feat: zip", pending), "1.5.0"],
  ["angular and a !", {}, (project) => commit("feat!: zip")(project).commit("fix: a"), "refused"],
  ["another preset", { preset: "conventionalcommits" }, commit("feat!: zip"), "2.0.0"],
  ["no release", {}, (project) => project.commit("docs: a"), "none"],
  ["assets that miss the table", { plugins: plugins(["CHANGELOG.md"]) }, commit("fix: zip"), "refused"],
  [
    "a prerelease branch",
    {},
    (project) => {
      project.git("switch", "--create", "beta");
      commit("feat: zip")(project).git("push", "origin", "beta");
    },
    "1.5.0-beta.1",
  ],
])("preview and semantic-release agree on %s", async (_name, config, work, outcome) => {
  const files = { ".releaserc.json": { plugins: plugins(["CHANGELOG.md", "src"]), ...config } };
  const project = release(released(files), "1.4.1").link("@semantic-release/changelog", GIT).addRemote();
  work(project);
  expect(await previewAndRelease(project, semanticRelease)).toEqual([outcome, outcome]);
});
