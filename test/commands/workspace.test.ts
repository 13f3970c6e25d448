import { readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { workspaceMembers } from "../../src/releases/workspace.js";
import { add, check, cut, repin } from "../../src/tooling.js";
import {
  bump,
  changelog,
  folder,
  json,
  packageJson,
  repository,
  snapshot,
  table,
  verdicts,
} from "../helpers.js";

const NPM = { "package.json": { private: true, workspaces: ["packages/*"] } };

function workspace(rootFiles: object = NPM, names = ["core", "ui"]) {
  const root = repository(rootFiles);
  const packages = names.map((name) =>
    root
      .sub(`packages/${name}`)
      .write({ ...packageJson("1.0.0", { name }), ...changelog({ "1.0.0": "Start." }), ...table() }),
  );
  root.commit("chore: packages", { "packages/bare/package.json": { name: "bare", version: "1.0.0" } });
  for (const name of names) root.git("tag", `${name}@1.0.0`);
  for (const part of packages) part.write(table({ zip: "next" }));
  return [root.commit("feat: zip"), ...packages];
}

test.each([
  ["npm", NPM],
  ["yarn", { "package.json": { workspaces: { packages: ["packages/*/"] } } }],
  ["pnpm", { "pnpm-workspace.yaml": "packages:\n  - 'packages/**'\n  - '!**/test/**'\n" }],
  [
    "release-please",
    { "release-please-config.json": { packages: { "packages/core": {}, "packages/ui": {} } } },
  ],
])("one guard at the root of a %s workspace checks each package against its own tags", (_tool, files) => {
  const [root] = workspace(files);
  root.git("tag", "ui@1.0.1");
  expect(json(root)).toMatchObject({
    status: 1,
    findings: [
      {
        file: "packages/ui/src/floors.ts",
        expected: "1.0.1",
        fix: "release-floors repin zip --cwd packages/ui",
      },
    ],
    packages: [
      { name: "core", dir: "packages/core", newest: "1.0.0", proven: true, floors: [{ status: "pending" }] },
      { name: "ui", dir: "packages/ui", newest: "1.0.1", proven: true, floors: [{ status: "broken" }] },
    ],
  });
  expect(root.cli().stdout).toMatch(
    /✓ core \(packages\/core\): All holds[^]*✗ ui \(packages\/ui\): 1 problem/,
  );
  expect(json(root, ["repin"])).toMatchObject({
    status: 0,
    changes: [{ file: "packages/ui/src/floors.ts", to: "1.0.1" }],
  });
});

test("a new package with no release is fine, also with --require-git", async () => {
  const [root] = workspace();
  root.sub("packages/new").write({ ...packageJson("0.0.0", { name: "new" }), ...table({ zip: "next" }) });
  expect(await check({ cwd: root.dir, requireGit: true })).toMatchObject({
    ok: true,
    packages: { length: 3 },
  });
});

test("the tags are listed once, and the number of git processes does not grow with the packages", () => {
  const processes = (names) => {
    const [root] = workspace(NPM, names);
    root.cli([], { GIT_TRACE: root.path("../trace.log") });
    return readFileSync(root.path("../trace.log"), "utf8").match(/built-in: git \S+/g) ?? [];
  };
  const many = processes(Array.from({ length: 30 }, (_, index) => `part${index}`));
  expect(many.filter((line) => line.endsWith("show-ref"))).toHaveLength(1);
  // Which calls share a process depends a little on timing.
  expect(many.length).toBeLessThan(2 * processes(["a", "b"]).length);
});

describe("--apply at the root", () => {
  test("passes when nothing was bumped, and cuts only what was", async () => {
    const [root, core] = workspace();
    expect(await cut(root)).toMatchObject({ ok: true, changes: [] });
    bump(core, "1.1.0", "zip");
    expect((await cut(root)).changes).toMatchObject([{ file: "packages/core/src/floors.ts", to: "1.1.0" }]);
  });

  test("cuts all of them or none", async () => {
    const [root, core, ui] = workspace();
    bump(core, "1.1.0", "zip");
    bump(ui, "2.0.0", "Upkeep.");
    const before = snapshot(root);
    expect(verdicts(await cut(root))).toEqual(["keyword-missing zip"]);
    expect(snapshot(root)).toEqual(before);
    ui.write(changelog({ "2.0.0": "zip", "1.0.0": "Start." }));
    expect((await cut(root)).changes.map(({ to }) => to)).toEqual(["1.1.0", "2.0.0"]);
  });

  test("is refused where a sparse checkout hides a package, and the guard then proves less", async () => {
    const [root, ...parts] = workspace();
    for (const part of parts) bump(part, "1.1.0", "zip");
    root.commit("chore: bump").git("sparse-checkout", "init", "--cone");
    root.git("sparse-checkout", "set", "packages/core");
    await expect(cut(root)).rejects.toThrow(/sparse checkout hides packages\/ui,/);
    expect((await cut(parts[0])).ok).toBe(true);
    expect(await check(root)).toMatchObject({
      ok: true,
      proven: false,
      notices: [expect.stringContaining("packages/ui")],
    });
  });

  test("asks which package --release or --to means", async () => {
    const [{ cwd }] = workspace();
    await expect(cut({ cwd, release: "1.1.0" })).rejects.toThrow(/--cwd/);
    await expect(repin({ cwd, names: ["zip"], to: "next" })).rejects.toThrow(/--cwd/);
    await expect(add({ cwd, name: "tar", keyword: ["tar"] })).rejects.toThrow(/--cwd packages\/core/);
  });
});

describe("the root's packages key", () => {
  const shared = (files) => ({
    ...NPM,
    "release-floors.json": { packages: { placeholders: [{ token: "SOON", files }] } },
  });

  test("sets up every package, from inside one too, and a package's own config wins", async () => {
    const [root, core, ui] = workspace(shared("docs/*.md"));
    ui.write({ "release-floors.json": { placeholders: [] } });
    for (const part of [core, ui]) part.write({ "docs/a.md": "SOON" });
    root.commit("docs: write");
    for (const part of [core, ui]) bump(part, "1.1.0", "zip");
    expect((await cut({ cwd: core.dir, dryRun: true })).changes).toHaveLength(2);
    await cut(root);
    expect([core.read("docs/a.md"), ui.read("docs/a.md")]).toEqual(["1.1.0", "SOON"]);
  });

  test("needs each glob to match in some package", async () => {
    await expect(check(workspace(shared("doc/*.md"))[0])).rejects.toMatchObject({
      file: "release-floors.json",
      message: expect.stringContaining(`"doc/*.md" matches no file in any package`),
    });
  });
});

test("bad input in a package is named by its path from the root", async () => {
  const [root, , ui] = workspace();
  ui.write(table({ zip: "soon" }));
  await expect(check(root)).rejects.toMatchObject({ file: "packages/ui/src/floors.ts", line: 2 });
});

test("a sibling's table is neither judged nor written, unless the two share their tags", async () => {
  const [root, core, ui] = workspace();
  ui.write({ "src/floors.ts": null, "release-floors.json": { table: "../core/src/floors.ts" } });
  bump(core, "1.1.0", "zip")
    .write(table({ zip: "1.1.0" }))
    .commit("chore: release")
    .git("tag", "core@1.1.0");
  for (const command of [check, repin, cut])
    for (const from of [root, ui])
      await expect(command(from)).rejects.toThrow(/the table of the package in packages\/core/);
  expect(root.git("status", "--porcelain")).toBe("");
  bump(ui, "1.1.0", "zip").write({
    "release-floors.json": { table: "../core/src/floors.ts", tag: "core@{version}" },
  });
  expect((await check(root)).ok).toBe(true);
});

const membersOf = ({ dir }) => workspaceMembers({ cwd: dir, root: dir });

test("a linked package is a member, once, by its real folder", async () => {
  const root = folder({ ...NPM, "packages/a/package.json": {}, "libs/b/package.json": {} });
  for (const [link, target] of [
    ["b", "libs/b"],
    ["again", "packages/a"],
  ])
    symlinkSync(root.path(target), root.path(`packages/${link}`), "junction");
  expect(await membersOf(root)).toEqual(["libs/b", "packages/a"]);
});

test("Cargo's path dependencies are members, unless they are excluded or outside", async () => {
  const root = folder({
    "Cargo.toml": `[workspace]\nexclude = ["vendor"]\n[workspace.dependencies]\nio = { path = "io" }\n[dependencies]\ncore = { path = "core" }\nold = { path = "vendor/old" }\nfar = { path = "../far" }\n`,
    "core/Cargo.toml": `[dependencies]\nio.workspace = true\n[target.'cfg(unix)'.dev-dependencies]\nunix = { path = "../unix" }\n`,
    ...Object.fromEntries(
      ["io", "unix", "unused", "vendor/old", "../far"].map((dir) => [`${dir}/Cargo.toml`, ""]),
    ),
  });
  expect(await membersOf(root)).toEqual(["core", "io", "unix"]);
});
