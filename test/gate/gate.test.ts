import { build } from "rolldown";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/lib/scratch.mjs";
import { createGate } from "../../src/index.js";
import { folder } from "../helpers.js";

const floors = { retries: { since: "1.1.0" }, profile2: { since: "v1.2" }, aliases: { since: "1.5.0" } };
const needs = (acme) => ({ requires: { acme } });
const outcome = (version, manifest, more = {}) => {
  const admission = createGate({ engine: "acme", version, floors: { ...floors, ...more } }).admit(manifest);
  return admission.ok ? "ok" : admission.code;
};

test.each([
  ["1.6.0", {}, "ok"],
  ["1.6.0", { requires: { other: "9" } }, "ok"],
  ["1.6.0", needs(">= 1.6.0"), "ok"],
  ["2.0.0", needs("1.5.0"), "ok"],
  ["1.7.0-rc.1", needs(">= 1.6.0"), "ok"],
  ["1.7.0-rc.1", needs(">= 1.7.0"), "requires-newer-engine"],
  ["1.6.0", needs(">= 1.7.0"), "requires-newer-engine"],
  ["1.6.0", needs(">= next"), "requires-newer-engine"],
  ["2.0.0", needs("^1.5.0"), "unsupported-engine"],
  ["1.6.0", needs("soon"), "invalid-requirement"],
  ["1.6.0", needs(""), "invalid-requirement"],
  ["1.6.0", needs(1.1), "invalid-requirement"],
  ["1.6.0", needs(null), "invalid-requirement"],
  ["1.6.0", needs(">2 <1"), "invalid-requirement"],
  ["1.6.0", { requires: ["acme"] }, "invalid-requirement"],
  ["dev", needs(">= 1.0.0"), "unknown-engine-version"],
  [undefined, {}, "ok"],
])("a build of %s, given %j: %s", (version, manifest, expected) => {
  expect(outcome(version, manifest)).toBe(expected);
});

test("a build with a pending floor admits next, and up to its own pending number", () => {
  expect(outcome("1.6.0", needs(">= next"), { zip: { since: "next" } })).toBe("ok");
  expect(outcome("1.6.0", needs(">= next"), { zip: { since: "next", hold: "a flag" } })).toBe(
    "requires-newer-engine",
  );
  expect(outcome("1.6.0", needs(">= 1.7.0"), { zip: { since: "1.7.0" } })).toBe("ok");
  expect(outcome("1.6.0", needs(">= 1.7.1"), { zip: { since: "1.7.0" } })).toBe("requires-newer-engine");
  expect(outcome("1.6.0", needs(">= 1.7.0"), { zip: { since: "next" } })).toBe("requires-newer-engine");
});

test.each([
  ["=1.4.1", "requires-newer-engine"],
  [">=1.4.1 <1.5.0", "requires-newer-engine"],
  ["~1.3.0", "unsupported-engine"],
  [">= 1.4.1", "ok"],
  ["~1.4.0", "ok"],
  ["=1.3.0 || ^1.5.0", "ok"],
])(
  "a build of 1.4.0 with a pending 1.5.0 admits only what one of the two satisfies: %s",
  (range, expected) => {
    expect(outcome("1.4.0", needs(range))).toBe(expected);
  },
);

test.each([
  ["1.5.0", "^1.5.0 || >=2.1.0", "ok"],
  ["1.5.0", ">= 2.1.0", "requires-newer-engine"],
  ["1.5.0", ">= next", "requires-newer-engine"],
  ["2.0.0", ">= 2.1.0", "ok"],
  ["2.0.0", "^1.5.0 || >=2.2.0", "requires-newer-engine"],
])("a floor is not pending on the line of its backport: %s given %s is %s", (version, range, expected) => {
  expect(outcome(version, needs(range), { zip: { since: "2.1.0", backports: ["1.5.0"] } })).toBe(expected);
});

test.each([
  ["1.4.0", ">= 1.4.0", undefined],
  ["1.6.0", ">= 1.6.0", undefined],
  ["1.4.0", ">= 1.5.0", "requires-newer-engine"],
  ["1.3.0", ">= 1.4.0", "requires-newer-engine"],
  ["1.4.0", ">= next", "requires-newer-engine"],
  ["2.0.0", "^1.4.0", "unsupported-engine"],
  [undefined, ">= 1.0.0", "unknown-engine-version"],
  ["dev", ">= 1.0.0", "unknown-engine-version"],
])(
  "a server with a pending floor judges a runner of %s by its version alone, given %s",
  (version, range, code) => {
    const server = createGate({ engine: "acme", version: "1.4.0", floors });
    expect(server.admit(needs(range), { version })).toMatchObject(code ? { ok: false, code } : { ok: true });
  },
);

test.each([
  ["^1.5.0 || >=2.1.0", true],
  [">=1.5.0 <2.0.0", true],
  ["~1.4.2", true],
  [">=1.4.2 <2", true],
  [">= 1.5.0", false],
  [">=1.5.0 <=2.0.0-rc.1", false],
  [">=1.5.0-rc.1 <2", false],
  ["^1.5.0 || >=2.1.0-rc.1", false],
])("%s opts in to 2.1.0 with backports to 1.4.2 and 1.5.0: %s", (range, enabled) => {
  const zip = { since: "2.1.0", backports: ["1.5", "1.4.2"] };
  const backported = createGate({ engine: "acme", version: "2.1.0", floors: { zip } });
  expect([backported.enables("zip", needs(range)), backported.manifestLine("zip")]).toEqual([
    enabled,
    `requires: { acme: ">= 2.1.0" }`,
  ]);
});

test.each([
  [{ path: "requires.acme" }, /list of keys/],
  [{ path: [] }, /list of keys/],
  [{ engine: undefined }, /engine's name/],
  [{ floors: { zip: { since: "1.5rc1" } } }, /pin of zip, "1.5rc1", is not a semver string/],
  [{ floors: { zip: { since: "2.0.0", backports: ["next"] } } }, /backport of zip/],
])("a gate with %j is refused", (options, message) => {
  expect(() => createGate({ engine: "acme", version: "1.0.0", floors, ...options } as never)).toThrow(
    message,
  );
});

const gate = createGate({ engine: "acme", version: "1.6.0", floors });

test.each([
  [{}, false],
  [needs(">= 1.4.0"), false],
  [needs("^1.4.0 || ^2.0.0"), false],
  [needs("soon"), false],
  [needs("^1.5.0"), true],
  [needs(">= next"), true],
])("%j opts in to a floor of 1.5.0: %s", (manifest, enabled) => {
  expect(gate.enables("aliases", manifest)).toBe(enabled);
});

test("it gives the highest floor, the line that declares it, and reads another key", () => {
  expect(gate.required(["retries", "profile2"])).toEqual({ since: "1.2.0", floor: "profile2" });
  expect(gate.required("retries")).toEqual({ since: "1.1.0", floor: "retries" });
  expect(gate.required([])).toBeUndefined();
  expect(gate.manifestLine("aliases")).toBe(`requires: { acme: ">= 1.5.0" }`);
  expect(() => gate.enables("toString" as never, {})).toThrow(/not in the floors table/);
  const other = createGate({ engine: "acme", version: "1.6.0", floors, path: ["engines", "acme"] });
  expect(other.enables("aliases", { engines: { acme: "1.5.0" } })).toBe(true);
});

test("a misspelt floor is a compile error", () => {
  const source = `import { createGate, type Floors } from "release-floors";
    const floors = { zip: { since: "next", keyword: "zip" } } as const satisfies Floors;
    const gate = createGate({ engine: "acme", version: "1.0.0", floors });
    gate.enables("zip", {});
    gate.enables("zpi", {});`;
  const project = folder({
    "a.mts": source,
    "tsconfig.json": { compilerOptions: { module: "nodenext", noEmit: true } },
  }).link();
  expect(project.tool("typescript", []).stdout.trim()).toMatch(/^a\.mts\(5,\d+\): error .*"zpi".*$/);
});

test.each([
  ["index.js", ["picomatch", "semver"]],
  ["tool-aliases/index.js", []],
  ["tool-aliases/ai-sdk.js", ["ai"]],
])("%s imports only %j", async (entry, packages) => {
  const { output } = await build({
    input: `${PACKAGE_ROOT}dist/${entry}`,
    external: /^[@a-z](?!:)/i,
    write: false,
  });
  expect([...new Set(output[0].imports.map((name) => name.split("/")[0]))].sort()).toEqual(packages);
});
