import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { parse, parseDocument } from "yaml";
import { SOURCE_LIMITS } from "../../src/gate/upload/limits.js";
import { createGate } from "../../src/index.js";
import { LIMITS } from "../../src/io/limits.js";
import { requiredFloor } from "../../src/tooling.js";

const floors = {
  loops: { since: "1.3.0", keyword: "loop", detect: { files: ["*.bot", "both.yaml"], pattern: "^loop .*" } },
  aliases: {
    since: "2.1.0",
    backports: ["1.5.0"],
    keyword: "alias",
    detect: { files: ["./**/*.yaml", "!vendor"], keys: "tools", values: "Read" },
  },
};
const gate = createGate({ engine: "acme", version: "2.1.0", floors });
const parsing = createGate({ engine: "acme", version: "2.1.0", floors, parse: (text) => parse(text) });
const needs = (acme) => ({ requires: { acme } });
const USE = { tools: ["Read"] };
const outcome = (result) => (result.ok ? "ok" : [result.code, result.floor, result.file].join(" ").trim());
const nested = (levels) => JSON.parse(`${'{"a":'.repeat(levels)}1${"}".repeat(levels)}`);

test.each([
  [undefined, { "a.yaml": USE }, "floor-missing aliases a.yaml"],
  [undefined, { "a.bot": "loop 3" }, "floor-missing loops a.bot"],
  [undefined, { "a.bot": "loop 3", "z.yaml": USE, "b.yaml": USE }, "floor-missing aliases b.yaml"],
  [undefined, { "a.yaml": { prompt: "tools: Read" }, "empty.yaml": null, "logo.png": Buffer.of(1) }, "ok"],
  [undefined, { "vendor/a.yaml": USE }, "ok"],
  [undefined, { "./vendor/../a.yaml": USE }, "floor-missing aliases ./vendor/../a.yaml"],
  [undefined, { "\\steps\\a.yaml": USE }, "floor-missing aliases \\steps\\a.yaml"],
  [">= 1.5.0", { "a.yaml": USE }, "floor-too-low aliases a.yaml"],
  ["^1.5.0 || >=2.1.0", { "a.yaml": USE, "a.bot": "loop 3" }, "ok"],
  [">= next", { "a.yaml": USE }, "ok"],
  [1.5, {}, "invalid-requirement"],
])("the range %j with %j: %s", (range, sources, expected) => {
  expect(outcome(gate.validate(needs(range), sources))).toBe(expected);
});

test("a refusal names the use and the line to write, and an uploader's text stays on one short line", () => {
  expect(gate.validate(needs(">= 1.5.0"), { "a.yaml": USE })).toMatchObject({
    message: `a.yaml uses aliases ("Read"), which needs ">= 2.1.0", but requires.acme admits 2.0.0. Write this in the manifest: requires: { acme: ">= 2.1.0" }`,
  });
  expect(gate.validate({}, { "a\tb.bot": `loop ${"x".repeat(9000)}` })).toMatchObject({
    message: expect.stringMatching(/^a\\tb\.bot uses loops .{1,300}$/),
  });
});

test.each([
  ["several documents", [{}, USE]],
  ["Maps and Sets", new Map([["tools", new Set(["Read"])]])],
  ["an object with no prototype", Object.assign(Object.create(null), USE)],
  ["another realm's object", runInNewContext(`({ tools: ["Read"] })`)],
  ["a timestamp and a binary value", { at: new Date(), logo: Buffer.of(1), ...USE }],
])("parsed data may hold %s", (_what, data) => {
  expect(outcome(gate.validate({}, new Map([["a.yaml", data]])))).toBe("floor-missing aliases a.yaml");
});

const loop = { next: {} };
loop.next = loop;
const row = Array.from({ length: 400 }, () => "x");

test.each([
  ["text for keys", "a.yaml", "tools: [Read]", /came as text/],
  ["data for a pattern", "a.bot", USE, /needs its text/],
  ["bytes", "a.yaml", Buffer.from("tools: [Read]"), /is an instance of Buffer/],
  ["a promise", "a.yaml", Promise.resolve(USE), /instance of Promise/],
  [
    "a parser's own tree",
    "a.yaml",
    { root: parseDocument("tools: [Read]") },
    /holds an instance of Document/,
  ],
  ["a cycle", "a.yaml", loop, /limit of 100 levels/],
  ["aliases that expand too far", "a.yaml", row.map(() => row), /limit of 100000 nodes/],
  ["too much text", "a.bot", "x".repeat(LIMITS.parsedBytes + 1), /limit of 4 MiB/],
  ["too much data", "a.yaml", { prompt: "x".repeat(LIMITS.parsedBytes) }, /limit of 4 MiB/],
])("a source is unreadable, whatever the range: %s", (_what, file, content, reason) => {
  expect(gate.validate(needs(">= 2.1.0"), { [file]: content })).toMatchObject({
    code: "unreadable-source",
    file,
    message: expect.stringMatching(reason),
  });
});

test("its limits are the command line's", async () => {
  expect(LIMITS).toMatchObject(SOURCE_LIMITS);
  const asText = (levels) => requiredFloor(floors, { "a.yaml": JSON.stringify(nested(levels)) });
  await expect(asText(100)).resolves.toBeUndefined();
  await expect(asText(101)).rejects.toThrow(/nesting/);
  expect([100, 101].map((levels) => gate.validate({}, { "a.yaml": nested(levels) }).ok)).toEqual([
    true,
    false,
  ]);
});

test("a pattern that runs too long makes its source unreadable", () => {
  const limit = vi.spyOn(SOURCE_LIMITS, "patternSeconds", "get").mockReturnValue(0.05 as never);
  const slow = { slow: { since: "1.0.0", detect: { files: "*", pattern: "^(\\w+ ?)+;" } } };
  const result = createGate({ engine: "acme", version: "1.0.0", floors: slow }).validate(
    {},
    { a: "word".repeat(20) },
  );
  limit.mockRestore();
  expect(result).toMatchObject({
    code: "unreadable-source",
    message: expect.stringContaining("a pattern ran past"),
  });
});

test("with parse, one text serves both keys and a pattern", () => {
  const validate = (text) => outcome(parsing.validate({}, { "both.yaml": text }));
  expect(["loop a: 1", "tools: Read", "tools: [Read", "a: 1"].map(validate)).toEqual([
    "floor-missing loops both.yaml",
    "floor-missing aliases both.yaml",
    "unreadable-source aliases both.yaml",
    "ok",
  ]);
});

test.each([[undefined], [[["a.yaml", USE]]], ["a.yaml"]])(
  "%j is no map of sources, and never passes",
  (sources) => {
    expect(() => gate.validate({}, sources as never)).toThrow(/must be an object or a Map/);
  },
);
