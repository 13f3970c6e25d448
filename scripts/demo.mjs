// Takes a scratch project through real release-it, and fails if any step ends otherwise than it says.
import assert from "node:assert/strict";
import { Scratch } from "./lib/scratch.mjs";

const project = Scratch.create("acme").link("@release-it/conventional-changelog").init();
const colour = process.stdout.isTTY && !process.env.NO_COLOR ? { FORCE_COLOR: "1" } : {};
const floors = {};

function table(changes) {
  Object.assign(floors, changes);
  const rows = Object.entries(floors).map(
    ([name, [since, keyword]]) => `  ${name}: { since: "${since}", keyword: "${keyword}" },\n`,
  );
  return { "src/floors.ts": `export const floors = {\n${rows.join("")}};\n` };
}

function step(title) {
  console.log(`\n━━ ${title}`);
}

function show(command, result, status, pattern) {
  console.log(`\n$ ${command}\n${result.output.trim()}`);
  assert.equal(result.status, status);
  assert.match(result.output, pattern);
}

const guard = (args, status, pattern) =>
  show(["release-floors", ...args].join(" "), project.cli(args, colour), status, pattern);
const release = (bump, status, pattern) =>
  show(`release-it ${bump} --ci`, project.tool("release-it", [bump, "--ci"]), status, pattern);

try {
  project.commit("feat: start", {
    ...table({}),
    "package.json": { name: "acme", version: "1.4.2", private: true },
    "CHANGELOG.md": "# Changelog\n\n## 1.4.2\n\n- Start.\n",
    ".release-it.json": {
      npm: { publish: false },
      plugins: {
        "@release-it/conventional-changelog": {
          preset: "conventionalcommits",
          infile: "CHANGELOG.md",
          ignoreRecommendedBump: true,
        },
        "release-floors/release-it": {},
      },
    },
  });
  project.git("tag", "v1.4.2");
  project.addRemote();

  step(
    "1. A feature is merged with a pending floor. It guesses 1.5.0, the next minor, and the guard is green.",
  );
  project.commit("feat: read archives", table({ zipImport: ["1.5.0", "zip"] }));
  guard([], 0, /1 pending/);

  step("2. The notes never say “zip”, so the release is refused and the tree is untouched.");
  release("patch", 1, /keyword-missing/);
  assert.equal(project.git("status", "--porcelain"), "");

  step("3. With the word in the notes, a patch release moves the pin from 1.5.0 to 1.4.3.");
  project.git("commit", "--amend", "--message", "feat: import zip archives");
  release("patch", 0, /Stamped 1\.4\.3/);
  assert.match(project.git("show", "v1.4.3:src/floors.ts"), /since: "1\.4\.3"/);
  floors.zipImport[0] = "1.4.3";

  step("4. A branch pins 1.5.0, but 1.5.0 goes out before it merges. The pin is stale, and repin mends it.");
  project.commit("feat: add a progress bar");
  assert.equal(project.tool("release-it", ["minor", "--ci"]).status, 0);
  project.commit("feat: retry failed downloads", table({ retries: ["1.5.0", "retry"] }));
  guard([], 1, /not-in-release/);
  guard(["repin"], 0, /1\.6\.0/);
  project.commit("chore: repin");
  assert.equal(project.tool("release-it", ["minor", "--ci"]).status, 0);
  floors.retries[0] = "1.6.0";

  step(
    "5. Only git can catch this one: the notes of 1.7.0 say “stream” by chance, and its tag lacks the feature.",
  );
  project.commit("fix: close the log stream");
  assert.equal(project.tool("release-it", ["minor", "--ci"]).status, 0);
  project.commit("feat: stream large files", table({ streaming: ["1.7.0", "stream"] }));
  assert.match(project.read("CHANGELOG.md"), /close the log stream/);
  guard([], 1, /release 1\.7\.0 does not have it/);
  guard(["repin", "streaming"], 0, /1\.8\.0/);
} finally {
  project.remove();
}
