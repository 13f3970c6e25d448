// Every command, through the command line, the API and the plugins, on repositories that no speed was tuned on.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { inRepository } from "../corpus/clones.mjs";
import { CLI, PACKAGE_ROOT } from "../lib/scratch.mjs";
import { medians, timeRun } from "./measure.mjs";

const PROJECTS = [
  { repo: "marshmallow-code/marshmallow", name: "Schema.load", tagFormat: "${version}" },
  // Its tags are on release branches, so semantic-release would take a minute over all the commits.
  {
    repo: "elixir-lang/elixir",
    name: "Enum.zip_with",
    tagFormat: "v${version}",
    without: "semantic-release",
  },
  { repo: "assertj/assertj", name: "Assertions.catchThrowable", tagFormat: "assertj-build-${version}" },
];
const ROUNDS = 3;

/** Each command's arguments, and the same as a call of the API. */
function commands(name, release) {
  const dryRun = true;
  return [
    ["check", "check", {}],
    [
      `--apply --release ${release} --notes-file ../notes.md --dry-run`,
      "cut",
      { release, notes: "zip", dryRun },
    ],
    ["repin --dry-run", "repin", { dryRun }],
    ["preview", "preview", {}],
    ["add tar --keyword tar --dry-run", "add", { name: "tar", keyword: ["tar"], dryRun }],
    ["init --dry-run", "init", { dryRun }],
    ["validate", "validate", {}],
    [`since ${name}`, "since", { name }],
    ["audit --base HEAD~20", "audit", { base: "HEAD~20" }],
    ["audit", "audit", {}],
    ["audit --deadlines", "audit", { deadlines: true }],
    ["audit --missing", "audit", { missing: true }],
    ["list", "list", {}],
  ];
}

/** Findings are a result too, so only exit 2 is a failure. */
function timeCommand(copy, args) {
  return timeRun(copy.dir, args, [0, 1]);
}

function apiCall(name, options) {
  const tooling = pathToFileURL(`${PACKAGE_ROOT}dist/tooling.js`).href;
  const script = `const { ${name} } = await import("${tooling}"); await ${name}(${JSON.stringify(options)});`;
  return ["--input-type=module", "--eval", script];
}

/** A dry run of each release tool, which takes the plugins to add. */
function releaseTools(copy, tagFormat, release) {
  const remote = pathToFileURL(copy.git("remote", "get-url", "origin")).href;
  function time(file, config, tool, args) {
    copy.write({ [file]: config });
    const start = performance.now();
    const { status, output } = copy.tool(tool, args);
    assert.equal(status, 0, output);
    return { ms: performance.now() - start };
  }
  const git = {
    tagName: tagFormat,
    tagMatch: tagFormat.replace("${version}", "*"),
    requireCleanWorkingDir: false,
  };
  const notes = ["@semantic-release/commit-analyzer", "@semantic-release/release-notes-generator"];
  const branches = [copy.git("branch", "--show-current")];
  return {
    "release-it": (plugins) =>
      time(
        ".release-it.json",
        { npm: false, git, plugins: Object.fromEntries(plugins.map((plugin) => [plugin, {}])) },
        "release-it",
        [release, "--ci", "--dry-run"],
      ),
    "semantic-release": (plugins) =>
      time(".releaserc.json", { branches, tagFormat, plugins: [...notes, ...plugins] }, "semantic-release", [
        "--no-ci",
        "--dry-run",
        `--repository-url=${remote}`,
      ]),
  };
}

/** Gives the copy a pending floor, a manifest that uses it, and a remote of its own. Returns the coming release. */
function adopt(copy) {
  const floors = { zip: { since: "next", keyword: "zip", detect: { files: "*.yaml", pattern: "zip" } } };
  copy.write({ "../notes.md": "zip\n" }).link();
  copy.commit("feat: zip", {
    "floors.json": floors,
    "release-floors.json": { manifests: { files: "bot/bot.json", key: "engine" } },
    "bot/bot.json": { engine: ">= next" },
    "bot/flow.yaml": "zip: true\n",
  });
  copy.git("clone", "--quiet", "--bare", "--shared", ".", "../remote.git");
  copy.git("remote", "set-url", "origin", copy.path("../remote.git"));
  const { newest } = JSON.parse(timeCommand(copy, [CLI, "--format", "json"]).stdout);
  const [major, minor] = newest.split(".").map(Number);
  return `${major}.${minor + 1}.0`;
}

function print(label, times) {
  console.log(
    `  ${label.padEnd(40)}${times.map((ms) => `${(ms / 1000).toFixed(2)} s`.padStart(12)).join("")}`,
  );
}

export async function benchInterfaces() {
  for (const { repo, name, tagFormat, without } of PROJECTS) {
    await inRepository(repo, (copy) => {
      const release = adopt(copy);
      console.log(`${repo.padEnd(42)}${"command".padStart(12)}${"API".padStart(12)}`);
      for (const [line, call, options] of commands(name, release)) {
        const runs = [[CLI, ...line.split(" ")], apiCall(call, options)];
        print(
          line.replace(/ --release.*/, ""),
          medians(
            ROUNDS,
            runs.map((args) => () => timeCommand(copy, args)),
          ),
        );
      }
      console.log(`${"".padEnd(42)}${"alone".padStart(12)}${"with plugin".padStart(12)}`);
      for (const [tool, run] of Object.entries(releaseTools(copy, tagFormat, release)))
        if (tool !== without)
          print(`${tool} --dry-run`, medians(ROUNDS, [() => run([]), () => run([`release-floors/${tool}`])]));
    });
  }
}
