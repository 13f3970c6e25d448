import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { createGate } from "../../src/index.js";
import { check, cut, repin, requiredFloor, validate } from "../../src/tooling.js";
import { bump, json, packageJson, release, released, repository, table, verdicts } from "../helpers.js";

const detect = {
  files: "**/*.{yaml,json}",
  keys: ["tools", "tool_policy", "agent_tools", "command"],
  values: ["Read", "Bash", "Grep"],
};
const floorsAt = (since) => ({
  aliases: { since, keyword: "alias", detect },
  loops: { since: "1.3.0", exempt: "a chore", detect: { files: "*.bot", pattern: "^loop " } },
});
const USES_ALIASES = "agent inspect:\n  tools: [Read, Bash, Grep]\n  tool_policy: [Read, Bash, Grep]\n";
const MANIFEST = "bots/a/manifest.yaml";
const requires = (range) => `requires:\n  acme: "${range}"\n`;

function engine(files, since = "1.5.0") {
  const manifests = { files: ["bots/**/manifest.*"], key: "requires.acme" };
  const loops = { ...floorsAt(since).loops, evidence: { file: "package.json" } };
  return released({
    ...table({ ...floorsAt(since), loops }),
    "release-floors.json": { manifests },
    ...files,
  });
}

test.each([
  ["main.yaml", USES_ALIASES, "1.5.0"],
  ["./main.bot", "loop 3\n", "1.3.0"],
  ["./deep/main.yaml", "steps:\n  - command: Bash\n", "1.5.0"],
  ["main.yaml", "steps:\n  - command:\n      tools: Bash\n", "1.5.0"],
  ["deep/main.yaml", "recovery:\n  agent_tools:\n    - 'Grep'\n", "1.5.0"],
  ["main.yaml", "common: &all [Read]\n---\nshared: &all [Read]\nagent:\n  tools: *all\n", "1.5.0"],
  ["main.json", `{ "agent": { "tools": ["Read"] } }`, "1.5.0"],
  ["main.yaml", "tools:\n  - ' Read '\n", "1.5.0"],
  ["main.bot", "\uFEFFloop 3\n", "1.3.0"],
  ["main.bot", "no loop here\n", undefined],
  [
    "main.yaml",
    "# tools: [Read]\nprompt: |\n  tools: [Read, Bash]\nname: Read\ntools: [read_file, read]\n",
    undefined,
  ],
])("everyone gives one answer for %s %j", async (file, source, since) => {
  const project = engine({ [MANIFEST]: "name: a\n", [`bots/a/${file}`]: source });
  const floors = floorsAt("1.5.0");
  const needed = await requiredFloor(floors, { [file]: source });
  const used = needed ? [needed.floor] : [];
  const expected = used.map((floor) => `floor-missing ${floor} ${since}`);

  expect(needed?.since).toBe(since);
  expect(verdicts(await validate(project))).toEqual(expected);
  expect(verdicts(await check(project))).toEqual(expected);
  expect((await validate({ cwd: project.dir, fix: true })).ok).toBe(true);
  const gate = createGate({ engine: "acme", version: "1.5.0", floors });
  expect(gate.required(used as never[])?.since).toBe(since);
  expect(parse(project.read(MANIFEST)).requires?.acme).toBe(since && `>= ${since}`);
  expect((await check(project)).ok).toBe(true);
});

test.each([
  [MANIFEST, `requires:\r\n  acme: ">= 1.2.0" # why\r\n`, `requires:\r\n  acme: ">= 1.5.0" # why\r\n`],
  [MANIFEST, "requires:\n  acme: ^1.2.0\n", "requires:\n  acme: ^1.5.0\n"],
  [MANIFEST, "requires:\n  acme: 1.2\n", "requires:\n  acme: 1.5.0\n"],
  [MANIFEST, requires(">=1.2.0 <3"), requires(">=1.5.0 <3")],
  [MANIFEST, requires("1.x"), requires(">=1.5.0 1.x")],
  [MANIFEST, "requires:\n  acme: 1.x\n", requires(">=1.5.0 1.x")],
  [MANIFEST, requires("*"), requires(">= 1.5.0")],
  [MANIFEST, requires("^0.9.0 || ^2.0.0 || ^1.0.0"), requires("^2.0.0 || >=1.5.0 ^1.0.0")],
  [MANIFEST, requires(">= 1.9.0"), requires(">= 1.9.0")],
  [MANIFEST, requires("<1.4.0"), requires("<1.4.0")],
  [MANIFEST, "requires:\n  node: '20'\n", "requires:\n  node: '20'\n  acme: '>= 1.5.0'\n"],
  [
    "bots/a/manifest.json",
    `{\n  "name": "a"\n}\n`,
    `{\n  "name": "a",\n  "requires": {\n    "acme": ">= 1.5.0"\n  }\n}\n`,
  ],
])("--fix raises %s %j, and never lowers", async (file, before, after) => {
  const project = engine({ [file]: before, "bots/a/main.yaml": USES_ALIASES });
  await validate({ cwd: project.dir, fix: true });
  expect(project.read(file)).toBe(after);
});

test("a floor that is too low names the use that asks for more", async () => {
  const { findings } = await validate(
    engine({ [MANIFEST]: requires(">= 1.4.0"), "bots/a/main.yaml": USES_ALIASES }),
  );
  expect(findings).toMatchObject([
    {
      code: "floor-too-low",
      file: MANIFEST,
      line: 2,
      message: expect.stringContaining(`bots/a/main.yaml:2 uses aliases ("Read")`),
    },
  ]);
});

test("a nested bundle answers for its own sources, and a path picks bundles", async () => {
  const project = engine({
    [MANIFEST]: "name: a\n",
    "bots/a/child/manifest.yaml": "name: b\n",
    "bots/a/child/main.yaml": USES_ALIASES,
    "bots/b/manifest.yaml": "",
  });
  expect((await validate(project)).findings).toMatchObject([{ file: "bots/a/child/manifest.yaml" }]);
  expect((await validate({ cwd: project.dir, paths: ["bots/b", MANIFEST] })).ok).toBe(true);
  project.write({ "../upload/manifest.yaml": "name: c\n", "../upload/main.yaml": USES_ALIASES });
  expect(verdicts(await validate({ cwd: project.dir, paths: ["../upload"] }))).toEqual([
    "floor-missing aliases 1.5.0",
  ]);
  await expect(validate({ cwd: project.dir, paths: ["../upload"], fix: true })).rejects.toThrow(
    /outside the repository/,
  );
});

test("a source or a requirement that cannot be read is never clean", async () => {
  const project = engine({ [MANIFEST]: requires("soon"), "bots/a/main.yaml": "a: 1\ntools: [Read\n" });
  expect(json(project, ["validate", "--fix"])).toMatchObject({
    status: 2,
    findings: [{ code: "invalid-requirement" }, { code: "unreadable-source", file: "bots/a/main.yaml" }],
  });
  expect(verdicts(await check(project))).toEqual(["invalid-requirement", "unreadable-source"]);
  await expect(requiredFloor(floorsAt("next"), { "main.yaml": "tools: [Read" })).rejects.toThrow(
    /main\.yaml:1/,
  );
});

test("with nothing to look for, validate fails", async () => {
  await expect(validate(released())).rejects.toThrow(/needs to know your manifests/);
  await expect(validate(engine({ [MANIFEST]: "", ...table({ zip: "next" }) }))).rejects.toThrow(
    /no floor has "detect"/,
  );
});

describe("a third-party author, against an installed engine", () => {
  function author(files) {
    const project = repository({
      ...packageJson("0.1.0"),
      ".gitignore": "node_modules\n",
      "manifest.yaml": requires(">= 1.0.0"),
      "main.yaml": USES_ALIASES,
      "node_modules/acme/package.json": { name: "acme", exports: "./dist/index.js" },
      ...files,
    });
    return release(project, "0.1.0");
  }
  const TABLE = floorsAt("7.2.0");
  const compiled = `"use strict";\nexports.floors = void 0;\nexports.floors = ${JSON.stringify(TABLE)};\n`;

  test.each([
    ["acme", { "node_modules/acme/dist/floors.js": compiled }],
    ["acme/data/table.json", { "node_modules/acme/data/table.json": TABLE }],
    ["@acme/hoisted", { "../node_modules/@acme/hoisted/floors.json": TABLE }],
    ["../copy.json", { "../copy.json": TABLE }],
  ])("needs no config with --table %s, and the fix that is printed works", (name, files) => {
    const project = author(files);
    const { findings } = json(project, [
      "validate",
      "manifest.yaml",
      "--table",
      name,
      "--key",
      "requires.acme",
    ]);
    expect(verdicts({ findings })).toEqual(["floor-too-low aliases 7.2.0"]);
    expect(project.cli(findings[0].fix.split(" ").slice(1)).status).toBe(0);
    expect(project.read("manifest.yaml")).toBe(requires(">= 7.2.0"));
  });

  test("may name the table in the config, and its pins are never judged or written", async () => {
    const manifests = { files: "manifest.yaml", key: "requires.acme" };
    const project = author({
      "node_modules/acme/floors.json": floorsAt("next"),
      "release-floors.json": { table: "node_modules/acme/floors.json", manifests },
    });
    expect(await validate({ cwd: project.dir, fix: true })).toMatchObject({
      ok: true,
      notices: [expect.stringContaining("has not released")],
    });
    await expect(check(project)).rejects.toThrow(/release-floors validate/);
    await expect(cut(bump(project, "0.2.0", "alias"))).rejects.toThrow(/release-floors validate/);
  });

  test.each([
    [{ table: "acem" }, /acem: there is no such file or installed package/],
    [{ table: "acme" }, /acme: this has no floors\.\*/],
    [{ table: undefined }, /add --table/],
    [{ paths: ["."] }, /name the manifest's file/],
    [{ key: undefined }, /--key/],
    [{ key: "requires..acme" }, /not a dotted key/],
  ])("is told what is wrong with %j", async (options, message) => {
    const { dir } = author({ "engine.json": TABLE });
    const given = { cwd: dir, paths: ["manifest.yaml"], key: "requires.acme", table: "engine.json" };
    await expect(validate({ ...given, ...options })).rejects.toThrow(message);
  });
});

test("at a workspace's root it covers each package that has manifests", async () => {
  const project = repository({
    ...packageJson("1.0.0", { workspaces: ["packages/*"] }),
    "packages/core/package.json": { name: "core", version: "1.4.0" },
    "packages/core/floors.json": floorsAt("1.4.0"),
    "packages/core/release-floors.json": { manifests: { files: MANIFEST, key: "requires.acme" } },
    [`packages/core/${MANIFEST}`]: "name: a\n",
    "packages/core/bots/a/main.yaml": USES_ALIASES,
    "packages/other/package.json": { name: "other", version: "1.0.0" },
    "packages/other/floors.json": {},
  });
  expect((await validate(project)).findings).toMatchObject([{ file: `packages/core/${MANIFEST}` }]);
  expect(await validate({ cwd: project.dir, fix: true })).toMatchObject({
    ok: true,
    changes: [{ to: ">= 1.4.0" }],
  });
});

describe("manifests move with their floor", () => {
  const bundles = (range) => ({
    [MANIFEST]: requires(range),
    "bots/a/main.yaml": USES_ALIASES,
    "bots/b/manifest.yaml": requires(">= 1.3.0"),
  });

  test.each([
    ["next", ">= next"],
    ["1.5.0", ">= 1.5.0"],
    ["1.5.0", ">= next"],
  ])("at the cut, from the pin %s and %s", async (since, range) => {
    const project = bump(engine(bundles(range), since), "1.4.1", "alias");
    expect((await cut(project)).changes.map(({ file, to }) => `${file} ${to}`)).toEqual([
      `${MANIFEST} >= 1.4.1`,
      "src/floors.ts 1.4.1",
    ]);
  });

  test("on repin, down as well as up", async () => {
    const early = release(engine(bundles(">= 1.5.0")), "1.4.1", "alias");
    expect((await repin(early)).ok).toBe(true);
    expect(early.read(MANIFEST)).toBe(requires(">= 1.4.1"));

    const late = engine(bundles(">= 1.4.0"), "1.4.0");
    expect((await repin(late)).ok).toBe(true);
    expect([late.read(MANIFEST), late.read("bots/b/manifest.yaml")]).toEqual([
      requires(">= 1.5.0"),
      requires(">= 1.3.0"),
    ]);
  });

  test("once, where the requirement also has a mirror's marker", async () => {
    const config = { mirrors: MANIFEST, manifests: { files: MANIFEST, key: "requires.acme" } };
    const marked = (version) => `requires:\n  acme: ">= ${version}" # floor:aliases\n`;
    const project = engine({ [MANIFEST]: marked("1.5.0"), "release-floors.json": config });
    await cut(bump(project, "2.0.0", "alias"));
    expect(project.read(MANIFEST)).toBe(marked("2.0.0"));
  });

  test("and a cut is refused where one that cannot move would end up too low", async () => {
    const project = bump(engine(bundles(">=1.5.0 <2.0.0")), "2.0.0", "alias");
    expect(verdicts(await cut(project))).toEqual(["floor-too-low aliases 2.0.0"]);
  });

  test.each([
    ["copied the pending number, with no use to show", ">= 1.5.0", {}, ">= 1.4.1"],
    [
      "also reaches an old floor",
      ">= 1.5.0",
      { old: { since: "1.3.0", exempt: "a chore", evidence: { file: "package.json" } } },
      ">= 1.4.1",
    ],
    ["chose a higher floor itself", ">= 1.9.0", {}, ">= 1.9.0"],
    ["may need another pending floor", ">= 1.5.0", { other: "1.5.0" }, ">= 1.5.0"],
    [
      "shows no use of another pending floor",
      ">= 1.5.0",
      { other: { ...floorsAt("1.5.0").aliases } },
      ">= 1.4.1",
    ],
  ])("on repin, one that %s", async (_what, range, later, after) => {
    const project = release(
      engine({ [MANIFEST]: requires(range), ...table({ zip: "1.5.0" }) }),
      "1.4.1",
      "zip",
    );
    await repin(project.write(table({ zip: "1.5.0", ...later })));
    expect(project.read(MANIFEST)).toBe(requires(after));
  });

  test("but not one that only shares a real release's number with a stale pin", async () => {
    const project = engine({ [MANIFEST]: requires(">= 1.4.0"), ...table({ zip: "1.4.0" }) });
    expect((await repin(project)).changes).toMatchObject([{ file: "src/floors.ts" }]);
  });

  test("but not one that uses a held floor", async () => {
    const { aliases, loops } = floorsAt("next");
    const held = {
      ...table({
        aliases: { ...aliases, hold: "a flag" },
        loops: { ...loops, evidence: { file: "package.json" } },
      }),
      "bots/a/main.bot": "loop 3",
    };
    expect(await cut(bump(engine({ ...bundles(">= next"), ...held }), "1.5.0"))).toMatchObject({
      ok: true,
      changes: [],
    });
  });
});
