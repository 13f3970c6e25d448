import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI } from "../../scripts/lib/scratch.mjs";
import { bump, folder, IS_WINDOWS, json, release, released, snapshot, table, verdicts } from "../helpers.js";

const CODE = "src/ça va/日本 語.ts";
const FILES = {
  ...table({
    zip: { since: "next", keyword: "zip", evidence: { file: CODE, text: "read\nzip" } },
    tar: "next",
  }),
  "release-floors.json": { mirrors: "src/**/*.ts", placeholders: [{ token: "SOON", files: "src/**" }] },
  [CODE]: "read\nzip\nnext floor:zip\nSOON\n",
};
const RED = ["shipped-earlier zip 1.4.1", "shipped-earlier tar 1.4.1", "placeholder-shipped 1.4.1"];
const stale = () => release(released(FILES, "mön projet"), "1.4.1", "zip tar");

function configured(project, settings) {
  for (const [key, value] of Object.entries(settings)) project.git("config", key, value);
  return project;
}

test.each([
  ["paths with spaces and accents", (project) => project, {}],
  ["a German locale", (project) => project, { LANGUAGE: "de", LANG: "de_DE.UTF-8", LC_ALL: "de_DE.UTF-8" }],
  [
    "core.autocrlf",
    (project) => {
      configured(project, { "core.autocrlf": "true" }).git("rm", "-r", "--quiet", ".");
      project.git("reset", "--hard");
      expect(project.read(CODE)).toContain("\r\n");
      return project;
    },
    {},
  ],
  [
    "settings that change git's output",
    (project) =>
      configured(project, {
        "color.ui": "always",
        "log.showSignature": "true",
        "diff.renames": "false",
        "blame.ignoreRevsFile": "missing",
        "format.pretty": "oneline",
      }),
    {},
  ],
  [
    "a hook's variables",
    (project) => project,
    { GIT_DIR: ".git", GIT_INDEX_FILE: ".git/next-index.lock", GIT_WORK_TREE: ".", GIT_EDITOR: ":" },
  ],
])("%s: the same verdicts, and repin mends them", (_what, prepare, env) => {
  const project = prepare(stale());
  expect(verdicts(json(project, [], env))).toEqual(RED);
  expect(json(project, ["repin"], env)).toMatchObject({ status: 0, proven: true });
  expect(project.git("diff", "--numstat")).toMatch(/^2\t2\t.*\n2\t2\t.*$/);
});

test("with CRLF and a BOM in every file, a cut changes the same values and no other byte", () => {
  const [plain, windows] = [0, 1].map(() => bump(released(FILES), "1.5.0", "zip tar"));
  const resave = (files) =>
    Object.entries(files).map(([file, text]) => [
      file,
      Buffer.from(`ï»¿${String(text).replaceAll("\n", "\r\n")}`, "latin1"),
    ]);
  windows.write(Object.fromEntries(resave(snapshot(windows))));
  expect(json(windows, ["--apply"])).toEqual(json(plain, ["--apply"]));
  expect(plain.read(CODE)).toContain("1.5.0 floor:zip\n1.5.0\n");
  expect(snapshot(windows)).toEqual(snapshot(plain.write(Object.fromEntries(resave(snapshot(plain))))));
});

test("in a real pre-commit hook, in a linked worktree", () => {
  const project = stale().write({
    ".git/hooks/pre-commit": `#!/bin/sh\nnode "${CLI}" --format json > ../verdict.json\n`,
  });
  chmodSync(project.path(".git/hooks/pre-commit"), 0o755);
  project.git("worktree", "add", "--detach", "../tree");
  const tree = project.sub("../tree").write({ "CHANGELOG.md": `${project.read("CHANGELOG.md")}\n` });
  expect(tree.run("git", ["commit", "--message", "docs: touch", "CHANGELOG.md"]).status).toBe(1);
  expect(verdicts(JSON.parse(tree.read("../verdict.json")))).toEqual(RED);
});

test.skipIf(IS_WINDOWS)("a git that is too old is refused by name", () => {
  const old = folder({
    git: `#!/bin/sh\ncase "$*" in *version) echo "git version 2.29.3";; *) exit 129;; esac\n`,
  });
  chmodSync(old.path("git"), 0o755);
  expect(released().cli([], { PATH: old.dir })).toMatchObject({
    status: 2,
    stderr: "release-floors: git 2.30 or later is needed, and the one on the PATH is 2.29.3.\n",
  });
});
