import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { clone, IS_WINDOWS, release, released, repository, table } from "../helpers.js";
import { ACTION, runAction } from "./run-action.js";

const page = (file) => readFileSync(PACKAGE_ROOT + file, "utf8");
const recipe = (heading) =>
  /```\w+\n([^]*?)```/.exec(page("docs/ci.md").split(`# ${heading}\n`)[1])?.[1] ?? "";
const TITLE = `feat: zip "$(touch ran)" \`touch ran\`'; touch ran #`;

function pullRequest() {
  const project = released().link();
  project.git("switch", "--create", "feature");
  return project.commit("wip", table({ zip: "next" }));
}

describe.skipIf(IS_WINDOWS)("in a shell", () => {
  test.each([
    [
      "GitHub",
      "TITLE",
      parse(page("docs/recipes/github-workflow.yml")).jobs.floors.steps.map(({ run }) => run),
    ],
    ["GitLab", "CI_MERGE_REQUEST_TITLE", parse(recipe("GitLab CI")).floors.script],
  ])("the %s steps judge a pull request's title as text", (_name, variable, steps) => {
    const project = pullRequest();
    const script = steps.filter((step) => step?.includes("release-floors")).join(" && ");
    const statusWith = (title) => project.run("sh", ["-c", script], { [variable]: title }).status;
    expect([statusWith(TITLE), statusWith("--help"), existsSync(project.path("ran"))]).toEqual([0, 1, false]);
  });

  test("the plain git hook stops a broken pin", () => {
    const project = released({ "../hook": recipe("A plain git hook") }).link();
    expect(project.run("sh", ["../hook"]).status).toBe(0);
    expect(project.write(table({ zip: "9.0.0" })).run("sh", ["../hook"]).status).toBe(1);
  });

  test("the action's inputs stay text", () => {
    const project = pullRequest();
    const statusWith = (inputs) => runAction(project, { command: "preview", base: "main", ...inputs }).status;
    expect([TITLE, "--help", "chore: x\n--help"].map((subject) => statusWith({ subject }))).toEqual([
      0, 1, 1,
    ]);
    expect(statusWith({ args: `--subject\n${TITLE}\n` })).toBe(0);
    expect(["command", "cwd", "base"].map((name) => statusWith({ subject: "zip", [name]: TITLE }))).toEqual([
      2, 2, 2,
    ]);
    expect(existsSync(project.path("ran"))).toBe(false);
  });

  test("the action asks for the deadlines", () => {
    const project = release(released({ "a.js": "// It will be removed in 1.5.\n" }), "1.5.0");
    expect(runAction(project, { command: "audit", deadlines: "true" }).status).toBe(1);
  });

  test("the action's recipe fails on a shallow checkout", () => {
    const project = released(table({ zip: "next" }));
    const inputs = parse(recipe("In any other project")).steps[1].with;
    expect(
      [project, clone(project, "--depth=1")].map((checkout) => runAction(checkout, inputs).status),
    ).toEqual([0, 2]);
  });

  test("the action writes the SARIF file that the recipe uploads", () => {
    const [, audit, upload] = parse(page("docs/recipes/github-sarif.yml")).jobs.audit.steps;
    const project = released({ "zip.js": "/** @since 1.3.0 */\nexport function unzip() {}\n" });
    expect(runAction(project, audit.with).status).toBe(1);
    expect(JSON.parse(project.read(upload.with.sarif_file)).runs[0].results).toMatchObject([
      { ruleId: "not-in-release" },
    ]);
  });
});

// actionlint reads only an action's metadata, so its steps are also given to it as a workflow's.
test.skipIf(spawnSync("actionlint", ["--version"]).status !== 0)(
  "the action is well formed (needs actionlint)",
  () => {
    const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: "string" }]));
    const steps = [
      { uses: "./", with: Object.fromEntries(Object.keys(inputs).map((name) => [name, "x"])) },
      ...ACTION.runs.steps,
    ];
    const project = repository({
      "action.yml": page("action.yml"),
      ".github/workflows/use.yml": stringify({
        on: { workflow_call: { inputs } },
        jobs: { use: { "runs-on": "ubuntu-latest", steps } },
      }),
    });
    expect(project.run("actionlint", [])).toMatchObject({ status: 0, output: "" });
  },
);

test("the test runner's recipe fails on a broken pin", () => {
  const project = released({
    "floors.test.mjs": `import { test } from "node:test";\n${/```js\n([^]*?)```/.exec(page("README.md"))?.[1]}`,
  }).link();
  const run = () => project.run(process.execPath, ["floors.test.mjs"]).status;
  expect(run()).toBe(0);
  project.write(table({ zip: "9.0.0" }));
  expect(run()).toBe(1);
});

test("the pre-commit hooks run at no stage that has no commit to check", () => {
  for (const { stages } of parse(page(".pre-commit-hooks.yaml"))) {
    expect(stages).toContain("pre-commit");
    expect(["pre-commit", "pre-merge-commit", "manual"]).toEqual(expect.arrayContaining(stages));
  }
});
