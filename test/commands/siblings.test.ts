import { describe, expect, test } from "vitest";
import { check, cut, preview, repin, validate } from "../../src/tooling.js";
import { bump, repository, snapshot, table, verdicts } from "../helpers.js";

const STORE = "packages/store/package.json";
const detect = { files: "src/**/*.js", pattern: String.raw`\breadZip\b` };
const floors = (rows) => ({ "packages/core/src/floors.ts": table(rows)["src/floors.ts"] });
const zip = (since, more = {}) => floors({ zip: { since, keyword: "zip", detect, ...more } });
const store = (range, more = {}) => ({
  [STORE]: { name: "store", version: "1.0.0", peerDependencies: { core: range }, ...more },
});
const CONFIGURED = {
  "packages/core/release-floors.json": {
    manifests: { files: "../store/package.json", key: "peerDependencies.core" },
  },
};
const core = (root) => root.sub("packages/core");
const plugin = (root) => root.sub("packages/store");
const rangeIn = (root) => JSON.parse(root.read(STORE)).peerDependencies.core;

function release(root, name, version, notes?) {
  bump(root.sub(`packages/${name}`), version, notes);
  root.commit("chore: release").git("tag", `${name}@${version}`);
  return root;
}

/** core has released 1.2.0, and store starts to use zip. A pin of 1.3.0 has been released too, unless it is `pending`. */
function workspace(range, pin, files = {}, { pending = pin === "next" } = {}) {
  const root = repository({
    "package.json": { private: true, workspaces: ["packages/*"] },
    "packages/core/package.json": { name: "core" },
    ...floors({}),
    ...store(range),
  });
  release(release(root, "store", "1.0.0"), "core", "1.2.0").write(zip(pin));
  if (!pending) release(root, "core", pin, "zip");
  return root.commit("feat: zip", { "packages/store/src/index.js": "readZip();\n", ...files });
}

describe("a sibling that uses a released floor", () => {
  test.each([
    ["no config", {}],
    ["the config", CONFIGURED],
  ])("has one finding with %s, from every folder and command", async (_name, files) => {
    const root = workspace("workspace:^1.1.0", "1.3.0", files);
    for (const place of [root, core(root), plugin(root)])
      for (const command of [check, validate])
        expect(verdicts(await command(place))).toEqual(["floor-too-low zip 1.3.0"]);
    expect((await check(root)).findings).toMatchObject([
      {
        file: STORE,
        line: 6,
        message: expect.stringContaining(`store uses zip ("readZip" in src/index.js:1)`),
      },
    ]);
    expect(verdicts(await cut({ cwd: bump(plugin(root), "1.1.0").dir }))).toEqual([
      "floor-too-low zip 1.3.0",
    ]);
    expect(await validate({ cwd: plugin(root).dir, fix: true })).toMatchObject({ ok: true, notices: [] });
    expect(rangeIn(root)).toBe("workspace:^1.3.0");
  });

  test("has each of its published ranges raised, and is told to renew the lockfile", async () => {
    const fields = (range) => ({
      dependencies: { engine: `npm:core@${range}` },
      devDependencies: { core: "^1.0.0" },
    });
    const root = workspace("^1.1.0", "1.3.0", { ...store("^1.1.0", fields("~1.1.0")), "pnpm-lock.yaml": "" });
    const { notices } = await validate({ cwd: root.dir, paths: ["packages/store"], fix: true });
    expect(JSON.parse(root.read(STORE))).toEqual(store("^1.3.0", fields("~1.3.0"))[STORE]);
    expect(notices).toEqual([expect.stringContaining("pnpm install --lockfile-only")]);
  });

  test.each([
    ["workspace:^", [], 0],
    ["workspace:*", [], 0],
    ["^2.0.0", [], 0],
    ["catalog:", [], 1],
    ["file:../core", [], 1],
    ["workspace:../core", [], 1],
    ["latest", [], 1],
    [">=1.1.0 <1.3.0", ["floor-too-low zip 1.3.0"], 0],
    [">= next", ["invalid-requirement"], 0],
  ])("with %j gets %j and %i notices, and is not rewritten", async (range, findings, notices) => {
    const root = workspace(range, "1.3.0");
    const report = await validate({ cwd: root.dir, fix: true });
    expect([verdicts(report), report.notices.length, rangeIn(root)]).toEqual([findings, notices, range]);
  });

  test("is searched below a nested package.json, and a source that cannot be read is a notice", async () => {
    const files = {
      "packages/store/src/package.json": { type: "module" },
      "packages/store/src/a.js": Buffer.from([255]),
    };
    const report = await check(workspace("^1.1.0", "1.3.0", files));
    expect([verdicts(report), report.notices]).toEqual([
      ["floor-too-low zip 1.3.0"],
      [expect.stringContaining("a.js")],
    ]);
  });

  test("keeps the range that links it to an engine whose bumps are never committed", async () => {
    const root = workspace("*", "1.3.0", {
      "packages/core/package.json": { name: "core", version: "0.0.0-development" },
    });
    const report = await validate({ cwd: root.dir, fix: true });
    expect(report).toMatchObject({
      ok: true,
      changes: [],
      notices: [expect.stringContaining("needs core 1.3.0")],
    });
  });

  test("follows repin upwards, and never downwards", async () => {
    const missed = release(workspace("^1.1.0", "next"), "core", "1.2.1", "zip");
    expect([verdicts(await repin(missed)), rangeIn(missed)]).toEqual([[], "^1.2.1"]);
    missed.write({ ...zip("1.3.0"), ...store("^1.3.0") });
    expect([(await repin(missed)).changes.length, rangeIn(missed)]).toEqual([1, "^1.3.0"]);
  });
});

describe("a sibling that uses a pending floor", () => {
  test.each([
    ["next", CONFIGURED],
    ["1.3.0", {}],
  ])("is green under a pin of %s, until the engine's cut raises its range", async (pin, files) => {
    const root = workspace("^1.1.0", pin, { ...files, "package-lock.json": {} }, { pending: true });
    expect(await validate({ cwd: root.dir, fix: true })).toMatchObject({ ok: true, changes: [] });
    expect(await check(plugin(root))).toMatchObject({
      ok: true,
      summary: expect.stringContaining("1 manifest"),
    });
    const report = await cut(bump(core(root), "1.2.1", "zip"));
    expect(report).toMatchObject({
      ok: true,
      notices: [expect.stringContaining("npm install --package-lock-only")],
    });
    expect([rangeIn(root), verdicts(await check(root))]).toEqual(["^1.2.1", []]);
  });

  test("has its range committed by --commit, also after a run that only wrote it", async () => {
    const root = workspace("^1.1.0", "next");
    bump(core(root), "1.3.0", "zip");
    await cut(root.commit("chore: version"));
    expect(await cut({ cwd: root.dir, commit: true })).toMatchObject({ ok: true });
    expect([rangeIn(root), root.git("status", "--porcelain")]).toEqual(["^1.3.0", ""]);
  });

  test("gets an open range where a configured manifest has none", async () => {
    const root = workspace("*", "next", { ...CONFIGURED, ...store(undefined) });
    expect(verdicts(await check(root))).toEqual(["floor-missing zip next"]);
    await validate({ cwd: root.dir, fix: true });
    expect([rangeIn(root), verdicts(await check(root))]).toEqual(["*", []]);
  });

  test("stops an engine's cut that its upper bound excludes", async () => {
    const root = workspace(">=1.1.0 <2.0.0", "next");
    bump(core(root), "2.0.0", "zip");
    const before = snapshot(root);
    expect([verdicts(await cut(root)), snapshot(root)]).toEqual([["floor-too-low zip 2.0.0"], before]);
  });

  test.each(["^1.1.0", "workspace:^", "catalog:"])(
    "with %j is not released ahead of its engine",
    async (range) => {
      const root = workspace(range, "next");
      const ahead = ["floor-unreleased zip"];
      expect(verdicts(await preview({ cwd: plugin(root).dir, release: "1.1.0" }))).toEqual(ahead);
      bump(plugin(root), "1.1.0");
      expect([verdicts(await cut(root)), verdicts(await cut(plugin(root)))]).toEqual([ahead, ahead]);
      bump(core(root), "1.3.0", "zip");
      expect(verdicts(await cut(root))).toEqual([]);
    },
  );

  test.each([
    ["the floor is held", zip("next", { hold: "a flag" }), "1.1.0"],
    ["it is a snapshot", {}, "0.0.0-canary-1"],
    ["it stops using the floor", { "packages/store/src/index.js": "" }, "1.1.0"],
  ])("may be released when %s", async (_name, files, version) => {
    const root = workspace("^1.1.0", "next", files);
    bump(plugin(root), version);
    expect([verdicts(await cut(root)), verdicts(await cut(plugin(root)))]).toEqual([[], []]);
  });

  test.each([
    [true, []],
    [false, ["floor-unreleased zip"]],
  ])("whose committed bump was never tagged, with private: %s, gets %j", async (isPrivate, findings) => {
    const root = workspace("^1.1.0", "next", store("^1.1.0", { private: isPrivate }));
    root.git("tag", "--delete", "store@1.0.0");
    bump(plugin(root), "1.1.0");
    expect(verdicts(await cut(root.commit("chore: version")))).toEqual(findings);
  });
});

test("an engine at the workspace's root has its plugins as bundles", async () => {
  const root = repository({
    "package.json": { name: "core", workspaces: ["packages/*"] },
    ...table(),
    ...store("^1.1.0"),
  });
  bump(root, "1.2.0").commit("chore: release").git("tag", "v1.2.0");
  root.commit("feat: zip", {
    ...table({ zip: { since: "next", keyword: "zip", detect } }),
    "packages/store/src/a.js": "readZip",
  });
  bump(plugin(root), "1.1.0");
  expect(verdicts(await cut({ cwd: root.dir, ifBumped: true }))).toEqual(["floor-unreleased zip"]);
  expect([verdicts(await cut(bump(root, "1.3.0", "zip"))), rangeIn(root)]).toEqual([[], "^1.3.0"]);
});

test.each([
  ["1.2.0", "^1.1.0"],
  ["1.3.0", "^1.3.0"],
])("with --table, an engine at %s and a pin of 1.3.0 give %s", async (version, range) => {
  const root = workspace(
    "^1.1.0",
    "1.3.0",
    { "packages/core/package.json": { name: "core", version } },
    { pending: true },
  );
  const options = { paths: ["package.json"], table: "../core", key: "peerDependencies.core", fix: true };
  await validate({ cwd: plugin(root).dir, ...options });
  expect(rangeIn(root)).toBe(range);
});

test("a sibling that uses a removed floor stops the engine's cut, and is red wherever it is checked", async () => {
  const root = workspace("^1.3.0", "1.3.0").commit("feat!: drop zip", zip("1.3.0", { removed: "next" }));
  const reports = [await check(root), await check(plugin(root)), await validate(root)];
  reports.push(await cut(bump(core(root), "2.0.0", "zip")));
  for (const report of reports) expect(verdicts(report)).toEqual(["floor-removed zip"]);
});
