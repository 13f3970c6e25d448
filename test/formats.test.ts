// Files that users wrote for a released format must open whole in every later release. Never edit the fixtures.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { importHistory } from "../scripts/lib/scratch.mjs";
import { check, cut } from "../src/tooling.js";
import { folder, repository, snapshot, verdicts } from "./helpers.js";

const fixture = (file, format = 1) =>
  readFileSync(new URL(`fixtures/format-${format}/${file}`, import.meta.url), "utf8");
const TABLES = ["floors.ts", "floors.cjs", "floors.json", "floors.yaml"];
/** What the configs of both formats point to. */
const CLAIMS = {
  "doc/api.md": "REPLACEME <<next>>\n",
  "doc/howto.md": "REPLACEME\n",
  "bots/a/manifest.yaml": `requires:\n  acme: ">= next"\n`,
  "bots/a/agent.yaml": "tools: [Read]\n",
  "bots/b/manifest.yaml": "name: b\n",
  "bots/b/main.bot": "loop 3\n",
};

test.each(TABLES)("format 1: every field of %s and every key of the config takes effect", async (file) => {
  const project = repository({ "code.txt": "", "archive/1.0.md": "## 1.0.0\n\n- Start.\n" });
  project.git("tag", "acme@1.0.0");
  project
    .commit("feat: zip", { "old.txt": "unzip", "NOTES.md": "## 1.1.0\n\n- Reads archives.\n" })
    .git("tag", "acme@1.1.0");
  project.commit("feat: aliases", {
    [`pins/${file}`]: fixture(file),
    "release-floors.json": fixture("config.json").replace("floors.ts", file),
    "README.md": "next floor:aliases\n",
    ...CLAIMS,
  });
  const report = await check(project);
  expect(verdicts(report)).toEqual(["floor-missing loops 1.0.0"]);
  expect(report.floors.map(({ name, since, status, proven }) => [name, since, status, proven])).toEqual([
    ["zip", "1.1.0", "released", true],
    ["loops", "1.0.0", "released", true],
    ["aliases", "next", "pending", true],
    ["streaming", "next", "held", false],
  ]);

  project.commit("chore: drop", { "bots/b/main.bot": null });
  expect((await cut({ cwd: project.dir, release: "1.2.0", notes: "Aliases." })).findings).toEqual([]);
  expect(snapshot(project)).toMatchObject({
    [`pins/${file}`]: fixture(file).replace("next", "1.2.0"),
    "README.md": "1.2.0 floor:aliases\n",
    "doc/api.md": "1.2.0 1.2/0 (1.2.0)\n",
    "doc/howto.md": "REPLACEME\n",
    "bots/a/manifest.yaml": `requires:\n  acme: ">= 1.2.0"\n`,
  });
});

test.each(TABLES)("format 2: every field of %s and every key of the config takes effect", async (file) => {
  const notes = "## 2.1.0\n\n- Reads archives.\n\n## 2.0.0\n\n- Breaks.\n";
  const project = importHistory(folder().init(), [
    { tag: "old-1.0.0", files: { "code.txt": "", "archive/1.0.md": "## 1.0.0\n\n- Start.\n" } },
    { tag: "old-1.1.0", branch: "1.x", from: 1, files: { "old.txt": "unzip" } },
    { tag: "acme@2.0.0" },
    {
      tag: "acme@2.1.0",
      files: { "code.txt": "readZip", "NOTES.md": notes, "build.txt": "release=2.1.0\n" },
    },
  ]);
  project.commit("feat: aliases", {
    [`pins/${file}`]: fixture(file, 2),
    "release-floors.json": fixture("config.json", 2).replace("floors.ts", file),
    "package.json": { private: true, workspaces: ["packages/*"] },
    "packages/a/package.json": { name: "a", version: "0.1.0" },
    "packages/a/api.md": "SOON\n",
    "README.md": "next floor:aliases\n",
    "pkg/aliases.go": `const Aliases = "next" // floor:aliases\n`,
    "lib/a.js": "/** @since 2.0.0 */\nexport function late() {}\n",
    "lib/b.kt": `@Since("2.0.0")\nfun later() {}\n`,
    ...CLAIMS,
  });
  const report = await check(project);
  expect(report.findings.map(({ code, file: place }) => `${code} ${place}`).sort()).toEqual([
    "floor-missing bots/b/manifest.yaml",
    "not-in-release lib/a.js",
    "not-in-release lib/b.kt",
  ]);
  expect(report.packages).toMatchObject([
    {
      floors: [
        { name: "zip", since: "2.1.0", backports: ["1.1.0"], status: "released", proven: true },
        { name: "loops", since: "1.0.0", status: "released", proven: true },
        { name: "aliases", since: "next", status: "pending", proven: true },
        { name: "streaming", since: "next", status: "held" },
      ],
    },
    { name: "a", summary: expect.stringContaining("1 pending placeholder") },
  ]);

  project.commit("chore: mend", { "bots/b/main.bot": null, "lib/a.js": "", "lib/b.kt": "" });
  project.write({ "build.txt": "release=2.2.0\n", "NOTES.md": `## 2.2.0\n\n- Aliases.\n\n${notes}` });
  expect((await cut(project)).findings).toEqual([]);
  expect(snapshot(project)).toMatchObject({
    [`pins/${file}`]: fixture(file, 2).replace("next", "2.2.0"),
    "README.md": "2.2.0 floor:aliases\n",
    "pkg/aliases.go": `const Aliases = "2.2.0" // floor:aliases\n`,
    "doc/api.md": "2.2.0 2.2/0 (2.2.0, 2.2)\n",
    "doc/howto.md": "REPLACEME\n",
    "bots/a/manifest.yaml": `requires:\n  acme: ">= 2.2.0"\n`,
  });
});
