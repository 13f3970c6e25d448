import { describe, expect, test } from "vitest";
import { check, cut, validate } from "../../../src/tooling.js";
import { bump, released, table, verdicts } from "../../helpers.js";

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
