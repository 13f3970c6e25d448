import { describe, expect, test } from "vitest";
import { createToolResolver, EXECUTION_ALIASES } from "../../src/tool-aliases/index.js";

const resolver = (options = {}) =>
  createToolResolver({ builtins: ["read_file", "bash", "grep"], enabled: true, ...options });
const ONE = { mcp: { files: ["Read", "list"] } };
const TWO = { mcp: { files: ["Read"], wiki: ["Read"] } };

test.each([
  ["Read", {}, "read_file"],
  ["Read", { builtins: ["Read", "read_file"], ...TWO }, "Read"],
  ["Read", ONE, "mcp.files.Read"],
  ["Read", { ...ONE, enabled: false }, "mcp.files.Read"],
  ["Read", TWO, "ambiguous"],
  ["mcp.wiki.Read", TWO, "mcp.wiki.Read"],
  ["mcp__wiki__Read", TWO, "mcp.wiki.Read"],
  ["mcp.files.Bash", ONE, "unknown"],
  ["Read", { enabled: false }, "needs-floor"],
  ["Read", { builtins: ["bash"] }, "unknown"],
  ["READ", {}, "unknown"],
  ["constructor", {}, "unknown"],
  ["A", { aliases: { A: "B", B: "bash" } }, "unknown"],
  ["files__list", ONE, "mcp.files.list"],
  ["files__list", { ...ONE, enabled: false }, "unknown"],
  ["files__Bash", ONE, "unknown"],
  ["a__b__c", { mcp: { a__b: ["c"] } }, "mcp.a__b.c"],
  ["files__list", { mcp: { ...ONE.mcp, hub: ["files__list"] } }, "mcp.hub.files__list"],
  ["files__list", { ...ONE, aliases: { files__list: "bash" } }, "bash"],
  ["ls", { ...ONE, aliases: { ls: "mcp.files.list" } }, "mcp.files.list"],
  ["ls", { ...ONE, aliases: { ls: "mcp__files__list" } }, "mcp.files.list"],
  ["ls", { ...ONE, aliases: { ls: "mcp.files.list" }, enabled: false }, "needs-floor"],
  ["ls", { aliases: { ls: "mcp.files.list" } }, "unknown"],
  ["mcp__files__ls", { ...ONE, aliases: { "mcp.files.ls": "mcp.files.list" } }, "mcp.files.list"],
  ["mcp.files.ls", { ...ONE, aliases: { mcp__files__ls: "mcp.files.list" } }, "mcp.files.list"],
  ["mcp.files.Read", { ...ONE, aliases: { "mcp.files.Read": "bash" } }, "mcp.files.Read"],
  // A server that merely has the target's name must not get the builtin's calls.
  ["Read", { builtins: [], mcp: { files: ["read_file"] } }, "unknown"],
  ["mcp__a__b__c.d", { mcp: { a__b: ["c.d"] } }, "mcp.a__b.c.d"],
])("%s among %j is %s", (name, options, expected) => {
  const found = resolver(options).resolve(name);
  expect(found.ok ? found.name : found.code).toBe(expected);
});

test.each([
  { "a.b": ["c"], a: ["b.c"] },
  { a__b: ["c"], a: ["b__c"] },
])("%j is refused at registration", (mcp) => {
  expect(() => resolver({ mcp })).toThrow(/would name both/);
});

test("select gives one schema per tool, and throws on a name that does not resolve", () => {
  expect(resolver().select(["Bash", "bash", "Read"])).toEqual(["bash", "read_file"]);
  expect(() => resolver({ enabled: false }).select(["Bash"])).toThrow(
    expect.objectContaining({ code: "needs-floor" }),
  );
});

test.each([
  [["Bash"], "bash", {}, true],
  [["Bash"], "grep", {}, false],
  [["Bash"], "bash", { enabled: false }, false],
  [["*"], "bash", {}, true],
  [["*"], "Bash", {}, false],
  [[], "bash", {}, false],
  [["Read"], "mcp.files.Read", ONE, true],
  [["Read"], "read_file", ONE, false],
  [["mcp.files.*"], "mcp.files.Read", TWO, true],
  [["mcp.files.*"], "mcp.wiki.Read", TWO, false],
  [["mcp.a.*"], "mcp.a.b.c", { mcp: { a: [], "a.b": ["c"] } }, false],
  [["ls"], "mcp.files.list", { ...ONE, aliases: { ls: "mcp.files.list" } }, true],
  [["ls"], "mcp.files.list", { ...ONE, aliases: { ls: "mcp.files.list" }, enabled: false }, false],
  [["files__list"], "mcp.files.list", ONE, true],
  [["files__list"], "mcp.files.list", { ...ONE, enabled: false }, false],
  [["*", "Read"], "bash", TWO, false],
  [["bash", "Read"], "bash", { ...TWO, enabled: false }, true],
  [["Read"], "mcp.files.Read", { ...TWO, enabled: false }, false],
])("the policy %j grants %s among %j: %s", (policy, tool, options, granted) => {
  expect(resolver(options).allows(policy, tool)).toBe(granted);
});

test.each([
  ["read_fiel", {}, "read_file"],
  ["BASH", {}, "bash"],
  ["Raed", {}, "Read"],
  ["lsit", ONE, "list"],
  ["mcp.file.list", ONE, "mcp.files.list"],
  ["files_list", ONE, "files__list"],
  ["deploy", {}, undefined],
  ["Raed", TWO, undefined],
  ["Grep", { builtins: ["grip"] }, undefined],
  ["read_fiel", { enabled: false }, undefined],
])("the message for %s among %j offers %s", (name, options, nearest) => {
  const found = resolver(options).resolve(name);
  expect(found).toMatchObject({ ok: false, code: "unknown" });
  expect(/Did you mean "(.*)"\?$/.exec(found.ok ? "" : found.message)?.[1]).toBe(nearest);
});

test("a call is offered only a tool of its own turn", () => {
  const call = (allowed) => resolver().resolveCall({ name: "bsah", input: {} }, allowed);
  expect([call(["bash"]), call(["grep"])]).toMatchObject([
    { message: `There is no tool "bsah" here. Did you mean "bash"?` },
    { message: `There is no tool "bsah" here.` },
  ]);
});

test.each([
  [{ builtins: ["Read", "read_file"] }, ["read_file"], "unknown"],
  [{ builtins: ["Read"], ...ONE }, ["mcp.files.Read"], "unknown"],
  [ONE, ["read_file"], "unknown"],
  [TWO, ["read_file"], "unknown"],
  [TWO, ["read_file", "mcp.wiki.Read"], "mcp.wiki.Read"],
])("a call to a Read that is registered in %j, in a turn with %j, is %s", (options, allowed, expected) => {
  const found = resolver(options).resolveCall({ name: "Read", input: {} }, allowed);
  expect(found.ok ? found.name : found.code).toBe(expected);
});

test("a static check warns with the canonical spelling and the manifest line", () => {
  const manifestLine = `requires: { acme: ">= 1.5.0" }`;
  expect(resolver({ enabled: false, manifestLine }).warnings(["Read", "bash", "Read"])).toEqual([
    {
      name: "Read",
      canonical: "read_file",
      message: expect.stringContaining(`Write "read_file", or add this to the manifest: ${manifestLine}`),
    },
  ]);
  expect(resolver().warnings(["Read"])).toEqual([]);
});

test("a tool's name is never a capability", () => {
  const malformed = resolver(ONE).malformedCapabilities(["board.read", "Read", "bash", "mcp.files.list"]);
  expect(malformed.map(({ name }) => name)).toEqual(["Read", "bash", "mcp.files.list"]);
});

describe("at execution", () => {
  const tools = resolver({ builtins: ["read", "bash", "tool_search"], aliases: EXECUTION_ALIASES });

  test.each([
    [{ query: "a", max_results: null }, { select: "a" }],
    [
      { query: "a", select: "b", max_results: 2 },
      { query: "a", select: "b", max_results: 2 },
    ],
    ["no object", "no object"],
  ])("ToolSearch with %j calls its target with %j, and the call stays as it was", (input, adapted) => {
    const call = { name: "ToolSearch", input: structuredClone(input) };
    expect(tools.resolveCall(call, ["tool_search"])).toEqual({
      ok: true,
      name: "tool_search",
      input: adapted,
    });
    expect(call).toEqual({ name: "ToolSearch", input });
  });

  test("a call resolves against that turn's tools only", () => {
    expect(tools.resolveCall({ name: "Bash", input: {} }, ["read"])).toMatchObject({
      ok: false,
      code: "unknown",
    });
    expect(tools.resolveCall({ name: "bash", input: {} }, ["read"])).toMatchObject({
      ok: false,
      code: "unknown",
    });
  });
});

describe("a list of names", () => {
  const calls = {
    builtins: (names) => resolver({ builtins: names }).resolve("bash"),
    mcp: (names) => resolver({ builtins: [], mcp: { shell: names } }).resolve("bash"),
    select: (names) => resolver().select(names),
    allows: (names) => resolver().allows(names, "bash"),
    resolveCall: (names) => resolver().resolveCall({ name: "Bash", input: {} }, names),
    warnings: (names) => resolver({ enabled: false, builtins: [], aliases: { bash: "sh" } }).warnings(names),
    malformedCapabilities: (names) => resolver().malformedCapabilities(names),
  };

  test.each(Object.entries(calls))("for %s may be one string, and nothing else", (_name, call) => {
    expect(call("bash")).toEqual(call(["bash"]));
    for (const wrong of [null, undefined, true, 1, { bash: true }, ["*", null], [["*"]]])
      expect(() => call(wrong)).toThrow(/must be a name or a list of names/);
  });

  test("is never read letter by letter", () => {
    expect(["bash", "mcp.files.Read"].map((tool) => resolver(ONE).allows("mcp.files.*", tool))).toEqual([
      false,
      true,
    ]);
  });
});

test(`the text "false" does not enable aliases`, () => {
  expect(() => resolver({ enabled: "false" })).toThrow(/true or false/);
});
