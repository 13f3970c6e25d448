import { expect, test } from "vitest";
import { createGate } from "../../src/index.js";

const detect = { files: "*.yaml", keys: "format", values: "tar" };
const gateOf = (version, row) =>
  createGate({ engine: "acme", version, floors: { tar: { since: "1.1.0", detect, ...row } } });
const needs = (acme) => ({ requires: { acme } });

test.each([
  ["1.9.0", { removed: "2.0.0" }, true],
  ["1.9.0-rc.1", { removed: "2.0" }, true],
  ["2.0.0", { removed: "2.0.0" }, false],
  ["2.3.0", { removed: "2.0.0" }, false],
  ["2.0.0-rc.1", { removed: "2.0.0" }, false],
  ["2.0.0-rc.1", { removed: "2.0.0-rc.2" }, true],
  ["2.0.0", { removed: "2.0.0-rc.2" }, false],
  ["1.9.0", { removed: "next" }, false],
  ["0.0.0-nightly.7", { removed: "2.0.0" }, false],
  [undefined, { removed: "2.0.0" }, false],
  ["1.1.4", { since: "2.1.0", backports: ["1.1.0"], removed: "3.0.0" }, true],
  ["2.0.0", { deprecated: "1.5.0", removeBy: "2.0.0" }, true],
])("a build of %s enables a floor with %j: %s", (version, row, enabled) => {
  expect(gateOf(version, row).enables("tar", needs("^1.1.0"))).toBe(enabled);
});

test("a removal that is no version is refused", () => {
  expect(() => gateOf("1.0.0", { removed: "soon" })).toThrow(/"removed" pin of tar, "soon"/);
});

test.each([
  ["2.0.0", "2.0.0", undefined, "floor-removed"],
  ["2.0.0", "2.0.0", ">= 1.1.0", "floor-removed"],
  ["1.9.0", "2.0.0", ">= 1.1.0", "floor-removed"],
  ["2.0.0", "2.0.0", ">= 1.0.0", "floor-removed"],
  ["2.0.0", "2.0.0", ">= next", "floor-removed"],
  ["2.0.0", "2.0.0", "^1.1.0 || ^3.0.0", "floor-removed"],
  ["2.0.0", "2.0.0", "1.1.0 - 2.0.0", "floor-removed"],
  ["2.0.0", "2.0.0", ">2.0.0", "floor-removed"],
  ["2.0.0", "2.0.0", "^1.1.0", "ok"],
  ["2.0.0", "2.0.0", "=1.4.0", "ok"],
  ["2.0.0", "2.0.0", ">=1.1.0 <2.0.0", "ok"],
  ["2.0.0", "2.0.0", "^1.0.0", "floor-too-low"],
  ["2.0.0-rc.1", "2.0.0", ">=1.1.0 <2.0.0", "floor-removed"],
  ["2.0.0-rc.1", "2.0.0", "^1.1.0", "ok"],
  ["1.9.0", "next", "^1.1.0", "floor-removed"],
  ["1.9.0", "next", "~1.8.0", "ok"],
  [undefined, "next", "~1.8.0", "floor-removed"],
])(
  "a build of %s, for a use of what %s removed under the range %s: %s",
  (version, removed, range, expected) => {
    const result = gateOf(version, { removed }).validate(needs(range), { "a.yaml": { format: "tar" } });
    expect(result.ok ? "ok" : result.code).toBe(expected);
  },
);
