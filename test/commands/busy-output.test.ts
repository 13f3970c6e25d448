import { expect, test } from "vitest";
import { cut } from "../../src/commands/cut.js";
import { bump, release, repository } from "../helpers.js";

const api = (name, since) => `/** @since ${since} */\nexport function ${name}() {}\n`;

function project(files = {}) {
  const made = repository({ "release-floors.json": { annotations: true }, "src/a.js": api("a", "1.4.0") });
  release(made, "1.4.0", undefined, files);
  return made;
}

test("a cut names each guess that it left in a skipped file, and no number that has shipped there", async () => {
  const made = project({ "vendor/lib.js": api("theirs", "1.5.0") });
  made.commit("feat: more", {
    "src/b.js": api("b", "1.5.0"),
    "src/stubs/c.js": api("c", "1.5.0") + api("right", "2.0.0") + api("old", "1.4.0") + api("far", "7.0.0"),
    "src/d.js": `// release-floors-ignore-file\n${api("d", "1.5")}`,
  });
  bump(made, "2.0.0");
  const { changes, notices } = await cut(made);
  expect(changes.map(({ file }) => file)).toEqual(["src/b.js"]);
  expect(notices).toEqual([
    "src/stubs/c.js:1: 1.5.0 was left as it is, since the cut skips this file. If it is a guess at this release, write 2.0.0.",
    expect.stringMatching(/^src\/d.js:2: 1.5 was left/),
  ]);
});

test("audit wraps to the terminal, and its last command fixes what it reported and no more", () => {
  const made = project();
  made.commit("feat: before", { "src/before.js": api("before", "1.4.0") }).git("branch", "base");
  const files = ["src/b", "src/c", "src/d", "lib/e"].map((path) => [`${path}.js`, api(path.at(-1), "1.4.0")]);
  made.commit("feat: more", Object.fromEntries(files));

  const lines = made.cli(["audit", "src", "--base", "base"], { COLUMNS: "50" }).stdout.trimEnd().split("\n");
  expect(lines.filter((line) => line.length > 50 && !line.includes("Fix"))).toEqual([]);
  const [, command] = /^Fix all 3: .*release-floors (.*)/.exec(lines.at(-1));
  expect(made.cli(command.split(" ")).status).toBe(0);
  expect(made.git("diff", "--name-only").split("\n")).toEqual(["src/b.js", "src/c.js", "src/d.js"]);
});
