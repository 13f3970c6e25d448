import { describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { folder, json, released, repository, stale, table } from "../helpers.js";

test("--format json is the only thing on stdout, in the documented shape", () => {
  expect(json(stale())).toEqual({
    status: 1,
    ok: false,
    newest: "1.4.1",
    proven: true,
    floors: [{ name: "zip", since: "next", status: "broken", proven: true }],
    findings: [
      {
        code: "shipped-earlier",
        floor: "zip",
        file: "src/floors.ts",
        line: 2,
        message: "zip is pending, but it already shipped in 1.4.1.",
        fix: "release-floors repin zip",
        expected: "1.4.1",
      },
    ],
    changes: [],
    notices: [],
  });
});

test("a green guard says what it checked", () => {
  const project = released(table({ zip: "next" }));
  for (const args of [[], ["check"], ["check", "--require-git"]]) {
    expect(project.cli(args)).toMatchObject({
      status: 0,
      output:
        "✓ All holds: 1 floor (1 pending). Proven against 2 tags.\n  Used: semver versions, tags v{version}, CHANGELOG.md, package.json.\n",
    });
  }
});

test("bad input is exit 2 with its place and no stack trace, in either format", () => {
  const project = folder(table({ zip: "soon" }));
  expect(project.cli()).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/^release-floors: src\/floors\.ts:2: .*\n$/),
  });
  expect(json(project)).toMatchObject({ status: 2, ok: false, error: { file: "src/floors.ts", line: 2 } });
});

test.each([
  [["repim"], /unknown command "repim"/],
  [["--aply"], /unknown option '--aply'/],
  [["--release", "1.5.0"], /--release goes with --apply/],
  [["--apply", "repin"], /--apply does not go with repin/],
  [["--format", "xml"], /text, json, github/],
  [["--cwd", "nowhere"], /no such folder/],
  [["--cwd", ".", "--cwd", "."], /Give --cwd once/],
  [["--cwd", ".", "check", "--cwd", "."], /Give --cwd once/],
  [["add"], /missing required argument/],
  [["--apply", "--release", "1.5.0", "--notes-file", "nowhere"], /no such file/],
])("%j is exit 2", (args, cause) => {
  expect(folder(table()).cli(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
});

test("every command has help", () => {
  for (const command of ["check", "audit", "repin", "preview", "add", "init", "validate"]) {
    expect(folder().cli([command, "--help"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("--cwd"),
    });
  }
});

test("--version prints the package's", () => {
  expect(folder().cli(["--version"])).toMatchObject({ status: 0, output: `${manifest.version}\n` });
});

test("colour is for terminals, and NO_COLOR wins", () => {
  const project = stale();
  const coloured = (env) => project.cli([], env).stdout.includes("\u001B[");
  expect([{}, { FORCE_COLOR: "1" }, { FORCE_COLOR: "1", NO_COLOR: "1" }].map(coloured)).toEqual([
    false,
    true,
    false,
  ]);
});

test("with --cwd before or after the command, the fix can be run from where we stand", () => {
  const above = stale().sub("..");
  expect(above.cli(["--cwd", "project"]).stdout).toContain("Fix: release-floors repin zip --cwd project\n");
  expect(json(above, ["--cwd", "project"]).findings[0].fix).toBe("release-floors repin zip --cwd project");
  expect(above.cli(["--cwd", "project", "repin", "--dry-run"]).stdout).toContain("Would repin 1 value");
});

describe("under GitHub Actions", () => {
  const ACTIONS = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: "../summary.md" };

  test("a finding is an annotation on the pin's line, by its path from the top, and a row of the summary", () => {
    const project = repository();
    project.sub("core").write(table({ zip: "3.0.0" }));
    const { status, stdout } = project.cli(["--cwd", "core"], ACTIONS);
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /^::error file=core\/src\/floors\.ts,line=2,title=not-next-minor::zip is pinned.*%0AFix: release-floors repin zip --cwd core$/m,
    );
    expect(project.read("../summary.md")).toContain("| core/src/floors.ts:2 | not-next-minor |");
  });

  test("bad input is an annotation too", () => {
    expect(folder(table({ zip: "soon" })).cli([], ACTIONS).stdout).toMatch(
      /^::error file=src\/floors\.ts,line=2,/,
    );
  });
});
