import { readFileSync, renameSync, rmSync } from "node:fs";

import { describe, expect, test } from "vitest";
import { pathspecsFor } from "../../../src/io/git/tree-diffs.js";
import { importHistory } from "../../../scripts/lib/scratch.mjs";
import { audit, check, cut } from "../../../src/tooling.js";
import {
  changelog,
  clone,
  folder,
  IS_WINDOWS,
  json,
  packageJson,
  release,
  released,
  repository,
  stale,
  table,
  verdicts,
} from "../../helpers.js";

/** A floor arrives with every release, and every second one has evidence. */
function history(size) {
  const floors = {};
  const notes = {};
  const commits = Array.from({ length: size }, (_, index) => {
    const since = `1.${index}.0`;
    const evidence = index % 2 ? { evidence: { file: "src/lib/all.ts", text: `<f${index}>` } } : {};
    floors[`f${index}`] = { since, keyword: "work", ...evidence };
    notes[since] = "work";
    const code = Object.keys(floors).map((name) => `<${name}>`);
    const files = { ...table(floors), ...changelog(notes), "src/lib/all.ts": code.join("") };
    return { files, tag: `v${since}`, annotated: index % 3 === 0 };
  });
  return importHistory(folder().init(), commits);
}

/** Runs the guard, and gives what git's own trace recorded. */
function traced(project, variable) {
  const log = project.path("../trace.log");
  rmSync(log, { force: true });
  expect(json(project, [], { [variable]: log })).toMatchObject({ status: 0, proven: true });
  return readFileSync(log, "utf8");
}

const gitCommands = (project) => traced(project, "GIT_TRACE").match(/built-in: git \S+/g) ?? [];

test("the number of git processes does not grow with tags or floors", () => {
  const few = gitCommands(history(3));
  expect(few.length).toBeGreaterThan(0);
  expect(gitCommands(history(60))).toHaveLength(few.length);
});

test("a blob that many tags share is read once", async () => {
  const commits = Array.from({ length: 30 }, (_, index) => ({
    files: {
      ...table(index < 10 ? { a: "1.0.0" } : { a: "1.0.0", b: "1.10.0" }),
      "src/build.ts": String(index),
    },
    tag: `v1.${index}.0`,
  }));
  const progress: string[] = [];
  const { cwd } = importHistory(folder().init(), commits);
  expect((await check({ cwd, onProgress: (done, total) => progress.push(`${done}/${total}`) })).ok).toBe(
    true,
  );
  expect(progress).toEqual(["1/2", "2/2"]);
});

test("a worktree and a detached HEAD see the same tags", async () => {
  const project = stale();
  project.git("worktree", "add", "--detach", "../tree");
  expect(verdicts(await check(project.sub("../tree")))).toEqual(["shipped-earlier zip 1.4.1"]);
});

test("a repository with SHA-256 ids is read", async () => {
  const project = folder();
  project.git("init", "--object-format=sha256");
  release(release(project, "1.4.0", "a", table()), "1.4.1", "b", table({ zip: "next" }));
  expect(verdicts(await check(project))).toEqual(["shipped-earlier zip 1.4.1"]);
});

test("two packages in one monorepo keep separate floors and tags", async () => {
  const project = repository();
  const [core, ui] = ["core", "ui-core"].map((name) =>
    project.sub(`packages/${name}`).write({
      ...table(),
      ...packageJson("1.0.0", { name }),
      "release-floors.json": { tag: `${name}@{version}` },
    }),
  );
  project.commit("chore: packages").git("tag", "core@1.0.0");
  project.git("tag", "ui-core@1.0.0");
  for (const part of [core, ui]) part.write(table({ zip: "next" }));
  project.commit("feat: zip").git("tag", "ui-core@9.0.0");

  expect(await check(core)).toMatchObject({ ok: true, newest: "1.0.0", proven: true });
  expect(verdicts(await check(ui))).toEqual(["shipped-earlier zip 9.0.0"]);
  await cut({ cwd: core.dir, release: "1.1.0", notes: "zip" });
  expect(project.git("status", "--porcelain")).toBe(" M packages/core/src/floors.ts");
});

describe.each(["blob:none", "tree:0"])("a partial clone with %s", (filter) => {
  test("fetches in batches, and only once", () => {
    const project = clone(history(40), `--filter=${filter}`);
    const fetches = () => gitCommands(project).filter((command) => command.endsWith(" fetch")).length;
    // One for the trees, one for the tables and one for the evidence.
    expect(fetches()).toBe(filter === "tree:0" ? 3 : 2);
    expect(fetches()).toBe(0);
  });

  test("is not proven when its remote is gone", () => {
    const origin = history(5);
    const project = clone(origin, `--filter=${filter}`);
    renameSync(origin.dir, origin.path("../gone"));
    expect(json(project)).toMatchObject({
      status: 0,
      proven: false,
      notices: [expect.stringMatching(/partial clone/)],
    });
  });
});

describe("audit --base, where the clone lacks the old version of a changed file", () => {
  const branch = () =>
    released({ "a.ts": "one", "z.bin": "old" }).write({ "a.ts": "two", "z.bin": "new" }).commit("feat: two");

  test("gives git's reason, and none of the diff that came before it", async () => {
    const project = branch();
    const lost = project.git("rev-parse", "HEAD~:z.bin");
    rmSync(project.path(`.git/objects/${lost.slice(0, 2)}/${lost.slice(2)}`));
    await expect(audit({ cwd: project.dir, base: "HEAD~" })).rejects.toThrow(
      new RegExp(`cannot tell which lines are new.*\\(unable to read ${lost}\\).*git fsck`),
    );
  });

  test("asks for the remote of a partial clone", async () => {
    const origin = branch();
    const project = clone(origin, "--filter=blob:none");
    renameSync(origin.dir, origin.path("../gone"));
    await expect(audit({ cwd: project.dir, base: "HEAD~" })).rejects.toThrow(
      /cannot tell which lines are new.*Make the remote reachable/,
    );
  });
});

test.skipIf(IS_WINDOWS)("a partial clone whose remote never answers does not hang", () => {
  const project = clone(history(5), "--filter=blob:none");
  project.git("config", "remote.origin.uploadpack", "cat > /dev/null; :");
  expect(json(project)).toMatchObject({ status: 0, proven: false });
});

describe("where git cannot prove, the output says so and --require-git is exit 2", () => {
  test.each([
    [
      "a clone of depth 1",
      (project) => clone(project, "--depth=1"),
      {},
      /shallow clone[^]*git fetch --unshallow --tags/,
    ],
    [
      "a clone without tags",
      (project) => clone(project, "--no-tags"),
      {},
      /no release has a tag[^]*git fetch --tags/,
    ],
    [
      "tags of another form",
      (project) => project.write({ "release-floors.json": { tag: "r{version}" } }),
      {},
      /no tag has the form r\{version\}/,
    ],
    [
      "no repository",
      (project) => (rmSync(project.path(".git"), { recursive: true }), project),
      {},
      /not in a git repository/,
    ],
    ["no git", (project) => project, { PATH: "" }, /git did not run/],
  ])("%s", (_what, prepare, env, advice) => {
    const project = prepare(released(table({ zip: "next" })));
    expect(json(project, [], env)).toMatchObject({ status: 0, ok: true, proven: false });
    expect(project.cli([], env).stdout).toMatch(advice);
    expect(project.cli(["--require-git"], env)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(advice),
    });
  });
});

test("a shallow clone with no changelog cannot tell", async () => {
  const project = clone(stale().commit("chore: no notes", { "CHANGELOG.md": null }), "--depth=1");
  await expect(check(project)).rejects.toThrow(/shallow clone/);
});

test("a first release passes --require-git", () => {
  const project = repository({
    ...packageJson("0.1.0"),
    ...changelog({ "0.1.0": "zip" }),
    ...table({ zip: "0.1.0" }),
  });
  expect(json(project, ["--require-git"])).toMatchObject({ status: 0, proven: false });
});

test("many paths are asked for by the folders above them", () => {
  const many = (path) => Array.from({ length: 101 }, (_, at) => path.replace("*", at));
  expect(pathspecsFor(["a/b.js", "c"])).toEqual(["a/b.js", "c"]);
  expect(pathspecsFor([...many("packages/*/package.json"), "NEWS"])).toEqual(["packages", "NEWS"]);
  expect(pathspecsFor(many("*.js"))).toEqual([]);
});
