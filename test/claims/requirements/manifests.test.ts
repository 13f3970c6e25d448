import { describe, expect, test } from "vitest";
import { check, cut, repin, validate } from "../../../src/tooling.js";
import { bump, changelog, release, released, repository, table, verdicts } from "../../helpers.js";

const MANIFEST = "bots/a/manifest.yaml";
const CONFIG = {
  "release-floors.json": { manifests: { files: "bots/*/manifest.yaml", key: "requires.acme" } },
};
const USES_ZIP = { "bots/a/main.txt": "unzip\n" };
const requires = (range) => ({ [MANIFEST]: `requires:\n  acme: "${range}"\n` });
const zip = (since, fields = {}) =>
  table({ zip: { since, keyword: "zip", detect: { files: "*.txt", pattern: "unzip" }, ...fields } });
const engine = (...files) => released(Object.assign({ ...CONFIG }, ...files));

describe("a manifest that this build would refuse", () => {
  test.each([
    [">= 1.9.0", zip("next"), ["not-admitted"]],
    [">= next", {}, ["not-admitted"]],
    [">= next", zip("next", { hold: "a flag" }), ["not-admitted"]],
    ["<1.4.0", {}, ["not-admitted"]],
    ["=1.4.1", zip("1.5.0"), ["not-admitted"]],
    [">= next", zip("next"), []],
    [">= 1.5.0", zip("1.5.0"), []],
    ["^1.4.0", {}, []],
    [">= next", { ...zip("next", { hold: "a flag" }), ...USES_ZIP }, []],
  ])("%s beside %j: %j", async (range, files, expected) => {
    expect(verdicts(await check(engine(requires(range), files)))).toEqual(expected);
  });

  test("stops the cut that would leave it behind", async () => {
    const { findings } = await cut(bump(engine(requires(">=1.1.0 <2.0.0")), "2.0.0"));
    expect(findings).toMatchObject([
      { code: "not-admitted", file: MANIFEST, line: 2, fix: "widen the range to include 2.0.0" },
    ]);
  });
});

test.each([
  ["uses the floor", ">= 1.5.0", USES_ZIP, "1.4.1", ">= 1.4.1", []],
  ["may use a floor with no detect", ">= 1.5.0", table({ zip: "1.5.0" }), "1.4.1", ">= 1.4.1", []],
  ["asks for the coming release", ">= next", {}, "1.4.1", ">= 1.4.1", []],
  ["does not use the floor", ">= 1.5.0", {}, "1.4.1", ">= 1.5.0", ["not-admitted"]],
  ["does not use the floor", ">= 1.5.0", {}, "2.0.0", ">= 1.5.0", []],
])("a bundle that %s, with %s", async (_what, range, files, version, after, problems) => {
  const project = bump(engine(requires(range), zip("1.5.0"), files), version, "zip");
  expect(verdicts(await cut(project))).toEqual(problems);
  expect(project.read(MANIFEST)).toBe(requires(after)[MANIFEST]);
});

test("the cut of a committed release leaves a bundle that needs what was merged since", async () => {
  const project = bump(engine(requires(">= next"), table({ zip: "next" })), "1.5.0", "zip").commit(
    "chore: release",
  );
  const other = "bots/b/manifest.yaml";
  const detect = { files: "*.txt", pattern: "untar" };
  project.commit("feat: tar", {
    ...table({ zip: "next", tar: { since: "next", keyword: "tar", detect } }),
    [other]: requires(">= next")[MANIFEST],
    "bots/b/main.txt": "untar\n",
  });
  expect(verdicts(await cut(project))).toEqual([]);
  expect([project.read(MANIFEST), project.read(other)]).toEqual(
    [">= 1.5.0", ">= next"].map((range) => requires(range)[MANIFEST]),
  );
});

test.each([
  ["^1.5.0 || >=2.1.0", undefined, "^1.5.0 || >=2.1.0"],
  [">=1.6.0 <2.0.0", undefined, ">=1.6.0 <2.0.0"],
  [">= 1.5.0", "admits 2.0.0", ">= 2.1.0"],
  ["^1.4.0", "admits 1.4.0", "^2.1.0"],
])(
  "with a backport to 1.5.0, validate judges %s as the gate does, and fixes it to since",
  async (range, fault, fixed) => {
    const project = engine(requires(range), zip("2.1.0", { backports: ["1.5.0"] }), USES_ZIP);
    expect(
      (await validate(project)).findings.map(({ code, expected, message }) => [
        code,
        expected,
        /admits [\d.]*\d/.exec(message)?.[0],
      ]),
    ).toEqual(fault ? [["floor-too-low", "2.1.0", fault]] : []);
    await validate({ cwd: project.dir, fix: true });
    expect(project.read(MANIFEST)).toBe(requires(fixed)[MANIFEST]);
  },
);

describe("on an older line", () => {
  /** 2.0.0 lacks zip. Main may have shipped it in 2.1.0. The line forks at 1.4.0, and gets these files. */
  function oldLine(mainShipped, ...files) {
    const project = release(engine(requires("*")), "1.4.1");
    release(project, "2.0.0");
    if (mainShipped) release(project, "2.1.0", "zip", zip("2.1.0"));
    project.git("switch", "--create", "1.x", "v1.4.1");
    return project.commit("feat: zip", Object.assign({}, ...files));
  }

  test.each([
    ["2.1.0", ">= 2.1.0", "1.5.0", "^1.5.0 || >=2.1.0"],
    ["2.1.0", "^2.1.0", "1.4.2", "~1.4.2 || ^2.1.0"],
    ["2.1.0", ">= next", "1.5.0", "^1.5.0 || >=2.1.0"],
    ["next", ">= next", "1.5.0", "^1.5.0"],
  ])("a pin of %s with %s is green, and the cut of %s writes %s", async (since, range, version, after) => {
    const project = oldLine(since === "2.1.0", zip(since), requires(range), USES_ZIP);
    expect(verdicts(await check(project))).toEqual([]);
    expect(verdicts(await cut(bump(project, version, "zip")))).toEqual([]);
    expect(project.read(MANIFEST)).toBe(requires(after)[MANIFEST]);
    project.commit("chore: release").git("tag", `v${version}`);
    expect(verdicts(await check(project))).toEqual([]);
  });

  test("a bundle that asks for the coming release, and for no floor, gets that line alone", async () => {
    const project = oldLine(false, requires(">= next"));
    await cut(bump(project, "1.5.0"));
    expect(project.read(MANIFEST)).toBe(requires("^1.5.0")[MANIFEST]);
  });

  test("a manifest that kept the main line's floor is told this line's range", async () => {
    const project = oldLine(true, zip("2.1.0", { backports: ["1.5.0"] }), requires(">= 2.1.0"), USES_ZIP);
    expect((await check(release(project, "1.5.0", "zip"))).findings).toMatchObject([
      { code: "not-admitted", fix: expect.stringContaining(`"^1.5.0 || >=2.1.0"`) },
    ]);
  });

  test("a requirement that is also a mirror gets that line alone", async () => {
    const marked = (range) => ({ [MANIFEST]: `requires:\n  acme: "${range}" # floor:zip\n` });
    const config = { "release-floors.json": { ...CONFIG["release-floors.json"], mirrors: MANIFEST } };
    const project = oldLine(true, zip("2.1.0"), marked(">= 2.1.0"), config);
    await cut(bump(project, "1.5.0", "zip"));
    expect([project.read(MANIFEST), verdicts(await check(project))]).toEqual([
      marked("^1.5.0")[MANIFEST],
      [],
    ]);
  });

  test.each([
    [">= 1.5.0", "^1.5.0 || >=2.1.0"],
    ["^1.5.0", "^1.5.0"],
  ])("where 2.0.0 lacks a pin of 1.5.0, repin turns %s into %s", async (range, after) => {
    const project = release(oldLine(true, zip("1.5.0"), requires(range), USES_ZIP), "1.5.0", "zip");
    expect(verdicts(await repin(project))).toEqual([]);
    expect(project.read(MANIFEST)).toBe(requires(after)[MANIFEST]);
  });
});

describe("in a project whose versions are not semver", () => {
  function project(tags, ...files) {
    const scratch = repository(table());
    for (const tag of tags) scratch.commit("chore: release").git("tag", tag);
    const notes = Object.fromEntries(tags.toReversed().map((tag) => [tag, "Upkeep."]));
    return scratch.commit("feat: zip", Object.assign({ ...CONFIG, ...USES_ZIP }, changelog(notes), ...files));
  }
  const cutOf = (scratch, version) =>
    cut({
      cwd: scratch.write({ "CHANGELOG.md": `## ${version}\n\n- zip\n\n${scratch.read("CHANGELOG.md")}` }).dir,
      release: version,
    });

  test("two-part versions are read as semver", async () => {
    const scratch = project(["1.3", "1.4rc1", "1.4"], zip("1.5"), requires(">= 1.5"));
    expect(verdicts(await check(scratch))).toEqual([]);
    expect(verdicts(await cutOf(scratch, "2.0"))).toEqual([]);
    expect(scratch.read(MANIFEST)).toBe(requires(">= 2.0.0")[MANIFEST]);
  });

  test.each([
    [["1.3", "1.4rc1", "1.4"], "1.5rc1"],
    [["2024.01.0", "2024.02.0"], "2024.03.0"],
    [["1.2.3.1", "1.2.3.2"], "1.2.3.3"],
  ])("after %j, a cut of %s is an error that writes nothing", async (tags, version) => {
    const scratch = project(tags, zip("next"), requires(">= next"));
    expect(verdicts(await check(scratch))).toEqual([]);
    await expect(cutOf(scratch, version)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(/^src\/floors\.ts:2: .*semver/),
    });
    expect(scratch.read(MANIFEST)).toBe(requires(">= next")[MANIFEST]);
  });

  test("a build that the gate cannot compare gets a notice", async () => {
    const report = await check(project(["2024.01.0", "2024.02.0"], requires(">= 9000")));
    expect(report).toMatchObject({
      ok: true,
      notices: [expect.stringContaining("2024.02.0, is not semver")],
    });
  });
});
