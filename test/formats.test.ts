// Files that users wrote for a released format must open whole in every later release. Never edit the fixtures.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check, cut } from "../src/tooling.js";
import { repository, snapshot, verdicts } from "./helpers.js";

const fixture = (file) => readFileSync(new URL(`fixtures/format-1/${file}`, import.meta.url), "utf8");

test.each(["floors.ts", "floors.cjs", "floors.json", "floors.yaml"])(
  "format 1: every field of %s and every key of the config takes effect",
  async (file) => {
    const project = repository({ "code.txt": "", "archive/1.0.md": "## 1.0.0\n\n- Start.\n" });
    project.git("tag", "acme@1.0.0");
    project
      .commit("feat: zip", { "old.txt": "unzip", "NOTES.md": "## 1.1.0\n\n- Reads archives.\n" })
      .git("tag", "acme@1.1.0");
    project.commit("feat: aliases", {
      [`pins/${file}`]: fixture(file),
      "release-floors.json": fixture("config.json").replace("floors.ts", file),
      "README.md": "next floor:aliases\n",
      "doc/api.md": "REPLACEME <<next>>\n",
      "doc/howto.md": "REPLACEME\n",
      "bots/a/manifest.yaml": `requires:\n  acme: ">= next"\n`,
      "bots/a/agent.yaml": "tools: [Read]\n",
      "bots/b/manifest.yaml": "name: b\n",
      "bots/b/main.bot": "loop 3\n",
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
  },
);
