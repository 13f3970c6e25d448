import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { parseTable } from "../../src/claims/floors/read-table.js";
import { createGate } from "../../src/index.js";
import { requiredFloor, validate } from "../../src/tooling.js";
import { folder } from "../helpers.js";

const floorsWith = (more) => ({
  aliases: {
    since: "1.5.0",
    keyword: "alias",
    detect: { files: "*.{flow,json}", keys: "tools", values: "Read", ...more },
  },
});

/** The line of the use as `validate` and `requiredFloor` see it, and whether the gate sees one. */
async function answers(more, text, file = "main.flow") {
  const floors = floorsWith(more);
  const { dir } = folder({ "floors.json": floors, "bot/manifest.yaml": "name: a\n", [`bot/${file}`]: text });
  const { findings } = await validate({ cwd: dir, paths: ["bot/manifest.yaml"], key: "requires.acme" });
  const gate = createGate({ engine: "acme", version: "1.5.0", floors, parse: (source) => parse(source) });
  const upload = gate.validate({}, { [file]: text });
  return {
    validate: findings.map(({ code, message }) => `${code} ${/:(\d+) uses/.exec(message)?.[1]}`),
    requiredFloor: (await requiredFloor(floors, { [file]: text }))?.line,
    gate: upload.ok ? undefined : upload.code,
  };
}

const useOn = (line) =>
  line === undefined
    ? { validate: [] }
    : { validate: [`floor-missing ${line}`], requiredFloor: line, gate: "floor-missing" };

describe("when", () => {
  const SDK = { backend: "sdk" };
  const DEFAULT = { backend: ["sdk", null] };

  test.each([
    [SDK, "tools: [Read]\nbackend: sdk\n", 1],
    [SDK, "tools: [Read]\nbackend: cli\n", undefined],
    [SDK, "tools: [Read]\n", undefined],
    [SDK, "a: { backend: cli, tools: Read }\nb: { backend: sdk, tools: grep }\n", undefined],
    [SDK, "a: { backend: cli, tools: Read }\nb: { backend: sdk, tools: Read }\n", 2],
    [SDK, "backend: cli\ntools: [Read]\nfallbacks:\n  - route: { backend: sdk }\n", 2],
    [SDK, "backend: cli\nfallback:\n  backend: sdk\n  tools: [Read]\n", 4],
    [SDK, "backend: sdk\nfallback:\n  backend: cli\n  tools: [Read]\n", undefined],
    [SDK, "backend: [cli, sdk]\ntools: Read\n", 2],
    [SDK, "base: &base { backend: sdk }\na: { <<: *base, tools: Read }\n", 2],
    [SDK, "base: &base { backend: sdk }\na: { <<: *base, backend: cli, tools: Read }\n", undefined],
    [SDK, "base: &base { tools: Read }\na: { <<: [*base], backend: sdk }\n", 1],
    [DEFAULT, "tools: Read\n", 1],
    [DEFAULT, "tools: Read\nbackend:\n", 1],
    [DEFAULT, "tools: Read\nfallback: { backend: cli }\n", 1],
    [DEFAULT, "tools: Read\nbackend: cli\nlimits: { turns: 3 }\n", undefined],
    [{ backend: null }, "tools: Read\nbackend: 'null'\n", undefined],
    [{ ...SDK, strict: true, schema: 2 }, "tools: Read\nbackend: sdk\nstrict: True\nschema: 2.0\n", 1],
    [{ ...SDK, strict: true }, "tools: Read\nbackend: sdk\nstrict: false\n", undefined],
    [{ "model.via": "sdk" }, "tools: Read\nmodel: { via: sdk }\n", 1],
    [{ "model.via": "sdk" }, "tools: Read\njudge: { via: sdk }\n", undefined],
  ])("%j in %j is a use on line %s, for everyone", async (when, text, line) => {
    expect(await answers({ when }, text)).toEqual(useOn(line));
  });
});

describe("skipLines", () => {
  test.each([
    ["start -> check\nagent check:\n  tools: [Read]\n  check -> end\n", 3],
    ["\uFEFFstart -> check\r\nflow:\r\n  entry: a\r\n  a -> b when ok: retry\r\n  tools: Read\r\n", 5],
    ["prompt: |\n  draft -> review\n  Do it.\ntools: Read\n", 4],
    ["a -> b\ntools: [Read, 'x -> y']\n", 2],
    ["steps:\n  - tools: [Read, x -> y]\na -> b\n", 2],
    ["steps:\n  - { tools: Read, note: x -> y }\n", 2],
    ["'the step': { tools: Read, note: x -> y }\n", 1],
    ["tools:\n  - Read # was: cat -> Read\n", 2],
    ["flow:\n  entry: a\n  a -> Read\n", undefined],
  ])("%j has a use on line %s, for everyone", async (text, line) => {
    expect(await answers({ skipLines: "->" }, text)).toEqual(useOn(line));
  });

  test("no line of JSON is skipped", async () => {
    expect(await answers({ skipLines: "->" }, `{ "tools": [\n"x -> y", "Read"\n] }`, "a.json")).toEqual(
      useOn(2),
    );
  });

  test("a fault in a line that is kept is reported on that line", async () => {
    await expect(
      requiredFloor(floorsWith({ skipLines: "->" }), { "a.flow": "a -> b\nx: 1\ny => z\n" }),
    ).rejects.toThrow(/^a\.flow:3: this is not valid YAML/);
  });
});

test.each([
  [{ when: "sdk" }, /"when" in "detect" of aliases must be an object/],
  [{ when: {} }, /must be an object with a key/],
  [{ when: { backend: [] } }, /empty list for "backend"/],
  [{ when: { backend: { not: "cli" } } }, /must give "backend" a name/],
  [{ skipLines: "(" }, /"skipLines" in "detect" of aliases does not compile/],
  [{ skipLines: "x*" }, /"skipLines" .* matches empty text/],
  [{ skiplines: "->" }, /unknown field "skiplines"/],
  [{ keys: undefined, values: undefined, pattern: "Read", when: { a: "b" } }, /"when" .* goes with "keys"/],
])("everyone refuses a detect with %j", async (more, message) => {
  const floors = floorsWith(more);
  await expect(parseTable({ file: "floors.json", path: "", text: JSON.stringify(floors) })).rejects.toThrow(
    message,
  );
  await expect(requiredFloor(floors, {})).rejects.toThrow(message);
  expect(() => createGate({ engine: "acme", version: "1.5.0", floors }).validate({}, {})).toThrow(message);
});

test.each([
  ["when: { backend: [SDK] }", /^floors\.ts:3: .*never run/],
  ["when: { ...shared }", /^floors\.ts:3: .*never run/],
  ["skipLines: 3", /^floors\.ts:3: .*must be a string/],
])("a table with %s is refused on that line", async (field, message) => {
  const text = `export const floors = { a: { since: "next", keyword: "a", detect: {\nfiles: "*", keys: "k", values: "v",\n${field} } } };`;
  await expect(parseTable({ file: "floors.ts", path: "", text })).rejects.toThrow(message);
});
