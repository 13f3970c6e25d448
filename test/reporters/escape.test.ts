import { expect, test } from "vitest";
import { check } from "../../src/tooling.js";
import { changelog, folder, IS_WINDOWS, json, release, released, table, verdicts } from "../helpers.js";

const ODD = "a\u001B[2J\u009B\u202E\r\n::add-mask::b\n##[error]c %0A <img> [x](y) |";

test.each(["text", "github", "json"])("a name, a keyword and a path stay text in --format %s", (format) => {
  const file = IS_WINDOWS ? "pins.json" : "::warning::a,line=9\n::stop-commands::b.json";
  const project = folder({
    "release-floors.json": { table: file },
    [file]: { [ODD]: { since: "1.0.0", keyword: ODD } },
    ...changelog({ "1.0.0": "Start." }),
  });
  const { status, output } = project.cli(["--format", format], { GITHUB_STEP_SUMMARY: "../summary.md" });
  expect(status).toBe(1);
  expect(["\u001B", "\u009B", "\u202E", "\r", "##["].filter((mark) => output.includes(mark))).toEqual([]);
  expect(output.match(/^\s*::[\w-]+/gm) ?? []).toEqual(format === "github" ? ["::error", "::notice"] : []);
  expect(json(project).findings).toMatchObject([{ floor: ODD, file }]);
});

test("nor do they become Markdown in the step summary, or a command in an error", () => {
  const project = folder({ "floors.json": { [ODD]: { since: "9.0.0", keyword: "a" } } });
  project.cli(["--format", "github"], { GITHUB_STEP_SUMMARY: "../summary.md" });
  expect(project.read("../summary.md")).not.toMatch(/<img|\[x\]|\(y\) \|/);
  const { status, stderr } = project.write({ "floors.json": { [ODD]: {} } }).cli();
  expect([status, stderr.includes("\u001B"), /^\s*::/m.test(stderr)]).toEqual([2, false, false]);
});

test("a tag, an evidence file and a stamped file may look like git options", async () => {
  const config = { tag: "--output=made{version}", placeholders: [{ token: "SOON", files: "--*" }] };
  const floors = table({ zip: { since: "next", keyword: "zip", evidence: { file: "--output=made" } } });
  const project = release(
    released({ "release-floors.json": config, "--output=made": "SOON\n", ...floors }),
    "1.4.1",
  );
  for (const version of ["1.3.0", "1.4.0", "1.4.1"])
    project.git("update-ref", `refs/tags/--output=made${version}`, `v${version}`);
  expect(verdicts(await check(project))).toEqual(["shipped-earlier zip 1.4.1", "placeholder-shipped 1.4.1"]);
  expect(project.git("status", "--porcelain")).toBe("");
});
