import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { add, check, cut, repin } from "../../src/tooling.js";
import { bump, changelog, json, packageJson, repository, snapshot, table, verdicts } from "../helpers.js";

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
