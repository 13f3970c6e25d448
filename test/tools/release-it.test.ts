import { expect, test } from "vitest";
import { init } from "../../src/tooling.js";
import { bump, packageJson, release, released, repository, snapshot, table } from "../helpers.js";
import { CONVENTIONAL, merge, previewAndRelease, releaseIt } from "./helpers.js";

const OWN = "release-floors/release-it";

/** What release-it's own loader makes of the project. */
async function optionsOf(project, config?) {
  const { Config } = await import(import.meta.resolve("release-it"));
  const loaded = new Config({ configDir: project.dir, config });
  await loaded.init();
  return loaded.options;
}

const CONTENTS = {
  js: (name) => `module.exports = { from: "${name}", git: { push: false } };\n`,
  mts: (name) => `export default { from: "${name}", git: { push: false } } as const;\n`,
  json: (name) => `{ "from": "${name}", "git": { "push": false } }\n`,
  jsonc: (name) => `// ours\n{ "from": "${name}", "git": { "push": false } }\n`,
  json5: (name) => `{ from: '${name}', git: { push: false } }\n`,
  yml: (name) => `from: ${name}\ngit:\n  push: false\n`,
  toml: (name) => `from = "${name}"\n[git]\npush = false\n`,
};

test.each([
  ".release-it.json5",
  ".release-it.mts",
  ".release-it.toml .config/.release-it.json",
  ".release-it.js .release-it.json",
  ".release-it.jsonc .release-it.yml",
  ".release-it.json5 .release-it.yml",
  ".release-it/index.json",
  ".config/.release-it.yml",
])("init finds the config that release-it loads, and creates none beside it: %s", async (names) => {
  const files = names.split(" ").map((name) => [name, CONTENTS[name.split(".").at(-1) ?? ""](name)]);
  const project = repository({ ...packageJson("1.0.0"), ...Object.fromEntries(files) });
  const before = snapshot(project);
  const { notices } = await init(project);
  const { from, git, plugins = {} } = await optionsOf(project);
  expect(git.push).toBe(false);
  expect(OWN in plugins || notices.join().includes(`Add the plugin to ${from}:`)).toBe(true);
  const changed = Object.entries(snapshot(project)).filter(([file, text]) => before[file] !== text);
  expect(changed.map(([file]) => file).filter((file) => file !== from)).toEqual(["floors.js"]);
});

test("init wires the file that a script names with --config", async () => {
  const scripts = { release: "npm test && release-it --config=ci/release.json # ship it" };
  const project = repository({ ...packageJson("1.0.0", { scripts }), "ci/release.json": {} });
  await init(project);
  expect((await optionsOf(project, "ci/release.json")).plugins).toEqual({ [OWN]: {} });
  expect(snapshot(project)[".release-it.json"]).toBeUndefined();
});

test("init sees the plugin in package.json, which release-it merges with the file", async () => {
  const project = repository({
    ...packageJson("1.0.0", { "release-it": { plugins: { [OWN]: {} } } }),
    ".release-it.json": {},
  });
  expect((await init(project)).changes.map(({ file }) => file)).toEqual(["floors.js"]);
});

const pending = table({ zip: "next" });
const commits =
  (...messages) =>
  (project) =>
    messages.reduce((last, message) => last.commit(message, pending), project);
const notes = (options) => ({
  plugins: { [CONVENTIONAL]: { infile: "CHANGELOG.md", ...options }, [OWN]: {} },
});
const usual = notes({ preset: "conventionalcommits" });

test.each([
  ["a fix", usual, commits("fix: zip"), "1.4.2"],
  ["a breaking change", usual, commits("fix: a", "feat!: zip"), "2.0.0"],
  ["a hidden type", usual, commits("fix: a", "chore: zip"), "refused"],
  ["a merge commit's title", usual, (project) => merge(project, "feat: zip", pending), "refused"],
  ["angular and a !", notes({ preset: "angular" }), commits("feat!: zip"), "refused"],
  ["a configured increment", { ...usual, increment: "minor" }, commits("fix: zip"), "1.5.0"],
  ["a configured prerelease", { ...usual, preRelease: "rc" }, commits("feat: zip"), "1.5.0-rc.0"],
  ["plain subjects", {}, commits("Read zip files"), "1.4.2"],
  ["plain subjects, with merges", {}, (project) => merge(project, "Merge zip", pending), "1.4.2"],
  [
    "a section written by hand",
    {},
    (project) => bump(project, "1.4.2", "Archives.").commit("zip", { ...pending, ...packageJson("1.4.1") }),
    "refused",
  ],
])("preview and release-it agree on %s", async (_name, config, work, outcome) => {
  const settings = { npm: { publish: false }, plugins: { [OWN]: {} }, ...config };
  const project = release(released({ ".release-it.json": settings }), "1.4.1").link(CONVENTIONAL);
  expect(await previewAndRelease(work(project).addRemote(), releaseIt)).toEqual([outcome, outcome]);
});
