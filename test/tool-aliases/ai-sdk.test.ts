import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createMCPClient } from "@ai-sdk/mcp";
import { Experimental_StdioMCPTransport as StdioTransport } from "@ai-sdk/mcp/mcp-stdio";
import sdk from "ai/package.json" with { type: "json" };
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { requestedToolName } from "../../src/tool-aliases/ai-sdk.js";
import { folder } from "../helpers.js";
import { builtinsIn, runAgent, scriptedModel } from "./host.mjs";

const beside = (file) => fileURLToPath(new URL(file, import.meta.url));
const OPTED_IN = { requires: { acme: ">= 1.5.0" } };
const TOO_LOW = { requires: { acme: ">= 1.4.0" } };
const READ = ["Read", { path: "proof.txt" }];
const TOUCH = ["Bash", { command: "echo ran> ran.txt" }];

const clients = new Map();
const servers = async (...names) =>
  Object.fromEntries(await Promise.all(names.map(async (name) => [name, await clients.get(name).tools()])));
beforeAll(async () => {
  for (const name of ["files", "wiki"]) {
    const transport = new StdioTransport({
      command: process.execPath,
      args: [beside("mcp-server.mjs"), name],
    });
    clients.set(name, await createMCPClient({ transport }));
  }
});
afterAll(() => Promise.all([...clients.values()].map((client) => client.close())));

const outcomes = ({ parts }) =>
  parts.flatMap((part) =>
    part.type === "tool-result"
      ? [[part.toolName, part.output]]
      : part.type === "tool-error"
        ? [["error", String(part.error)]]
        : [],
  );
const toolParts = (prompt) => prompt.flatMap(({ content }) => content).filter(({ toolCallId }) => toolCallId);

describe.each(["generateText", "streamText"])("%s", (api) => {
  function host() {
    const project = folder({ "proof.txt": "one\nproof" });
    const builtins: Record<string, object> = builtinsIn(project.dir);
    const run = (calls, options = {}) =>
      runAgent({ api, manifest: OPTED_IN, builtins, model: scriptedModel(calls), ...options });
    return { project, builtins, run, shellRan: () => existsSync(project.path("ran.txt")) };
  }

  test("each alias runs its target, and invalid arguments fail the target's schema", async () => {
    const calls = [
      READ,
      ["Bash", { command: "echo hello" }],
      ["Grep", { text: "pro", path: "proof.txt" }],
      ["ToolSearch", { query: "re", max_results: null }],
      ["Read", { file: "proof.txt" }],
    ];
    expect(outcomes(await host().run(calls))).toEqual([
      ["read", "one\nproof"],
      ["bash", "hello"],
      ["grep", ["proof"]],
      ["tool_search", ["read", "grep"]],
      ["error", expect.stringContaining("Invalid input for tool read")],
    ]);
  });

  test("the provider gets one schema per tool and its own spelling back, and events give both names", async () => {
    const model = scriptedModel([["ToolSearch", { query: "bash" }]]);
    const { parts, streamed } = await host().run([], { model, use: ["ToolSearch", "tool_search"] });
    expect(model.requests[0].tools.map(({ name }) => name)).toEqual(["tool_search"]);
    expect(toolParts(model.requests[1].prompt)).toMatchObject([
      { type: "tool-call", toolCallId: "call-1", toolName: "ToolSearch", input: { query: "bash" } },
      { type: "tool-result", toolCallId: "call-1", toolName: "ToolSearch" },
    ]);
    expect(JSON.stringify(model.requests)).not.toContain("release-floors");
    const events = [...parts, ...streamed].filter((part) => "toolName" in part);
    expect(events.map((part) => `${requestedToolName(part)} ${part.toolName}`)).toEqual(
      Array.from({ length: api === "streamText" ? 5 : 2 }, () => "ToolSearch tool_search"),
    );
  });

  test.each([[{ file: "proof.txt" }], [null], ["text"]])(
    "the error for the arguments %j has the name that the model wrote",
    async (input) => {
      for (const name of ["Read", "read"]) {
        const { parts, streamed } = await host().run([[name, input]]);
        const errors = [...parts, ...streamed].filter(({ type }) => type === "tool-error");
        expect(new Set(errors.map(requestedToolName))).toEqual(new Set([name]));
      }
    },
  );

  test("a policy that is one string grants only what it says", async () => {
    const { run, shellRan } = host();
    const model = scriptedModel([["bash", TOUCH[1]]]);
    await run([], { model, mcp: await servers("files"), policy: "mcp.files.*" });
    expect([model.requests[0].tools.map(({ name }) => name), shellRan()]).toEqual([
      ["mcp__files__Read"],
      false,
    ]);
  });

  test.each([
    [{ policy: null }, { name: "TypeError" }],
    [{ use: null }, { name: "TypeError" }],
    [
      { use: ["read"], policy: ["Read"], manifest: TOO_LOW },
      { name: "ToolNameError", code: "needs-floor" },
    ],
    [{ policy: ["*", "Bash"], manifest: TOO_LOW }, { code: "needs-floor" }],
    [{ policy: ["bash", "Read"] }, { code: "ambiguous" }, ["files", "wiki"]],
    [{ policy: ["bash", "Read"], manifest: TOO_LOW }, { code: "ambiguous" }, ["files", "wiki"]],
    [{ use: "read", policy: "bash" }, { code: "denied" }],
    [{ use: "read", policy: [] }, { code: "denied" }],
    [{ policy: "raed" }, { code: "denied" }],
    [{ policies: [] }, { name: "TypeError" }],
    [{ policies: "*" }, { name: "TypeError" }],
    [{ policies: ["*", undefined] }, { name: "TypeError" }],
    [{ policies: ["*"], policy: "*" }, { name: "TypeError" }],
    [{ policies: ["Read", "Bash"] }, { code: "denied" }],
    [{ policies: ["*", "Bash"], manifest: TOO_LOW }, { code: "needs-floor" }],
  ])("%j throws %j before any model call", async (options, error, names = []) => {
    const model = scriptedModel([READ]);
    await expect(host().run([], { ...options, model, mcp: await servers(...names) })).rejects.toMatchObject(
      error,
    );
    expect(model.requests).toEqual([]);
  });

  test.each([[{ use: [], policy: "bash" }], [{ policy: [] }], [{ policies: ["*", []] }]])(
    "%j asks for no tools",
    async (options) => {
      const model = scriptedModel([]);
      await host().run([], { ...options, model });
      expect(model.requests.map(({ tools = [] }) => tools)).toEqual([[]]);
    },
  );

  test("tools whose names providers reject are offered under distinct ones, and keep their own in the host", async () => {
    const { builtins, run } = host();
    const signing = (name) => [name, { ...builtins.read, execute: () => name }];
    const names = [
      "admin.tools.list",
      "admin_tools_list",
      "admin/tools/list",
      `${"x".repeat(70)}a`,
      `${"x".repeat(70)}b`,
    ];
    const tools = {
      builtins: Object.fromEntries([signing("fs.read")]),
      mcp: { ops: Object.fromEntries(names.map(signing)) },
    };
    const first = scriptedModel([]);
    await run([], { ...tools, model: first });
    const offered = first.requests[0].tools.map(({ name }) => name);
    expect(new Set(offered.filter((name) => /^[\w-]{1,64}$/.test(name))).size).toBe(6);

    const model = scriptedModel(offered.map((name) => [name, READ[1]]));
    expect(outcomes(await run([], { ...tools, model }))).toEqual([
      ["fs.read", "fs.read"],
      ...names.map((name) => [`mcp__ops__${name}`, name]),
    ]);
    expect(toolParts(model.requests.at(-1).prompt).map(({ toolName }) => toolName)).toEqual(
      offered.flatMap((name) => [name, name]),
    );

    const toolName = "mcp__ops__admin.tools.list";
    const narrowed = scriptedModel([[offered[1], READ[1]]]);
    const prepareStep = ({ stepNumber }) =>
      stepNumber === 0 ? { toolChoice: { type: "tool", toolName } } : {};
    await run([], { ...tools, model: narrowed, loop: { activeTools: [toolName], prepareStep } });
    expect(narrowed.requests[0]).toMatchObject({
      tools: [{ name: offered[1] }],
      toolChoice: { toolName: offered[1] },
    });
    const inactive = await run([[offered[0], READ[1]]], { ...tools, loop: { activeTools: [toolName] } });
    expect(outcomes(inactive)).toEqual([["error", expect.stringContaining("unavailable tool")]]);
  });

  test("an exact name wins", async () => {
    const { builtins, run } = host();
    builtins.Read = { ...builtins.read, execute: () => "its own" };
    expect(outcomes(await run([READ], { mcp: await servers("files") }))).toEqual([["Read", "its own"]]);
  });

  test("even when that tool is switched off for the turn", async () => {
    const { builtins, run } = host();
    builtins.Read = builtins.read;
    expect(outcomes(await run([READ], { loop: { activeTools: ["read"] } }))).toEqual([
      ["error", expect.stringContaining("unavailable tool 'Read'")],
    ]);
  });

  test("the model gets the tools that every policy grants, however each spells them", async () => {
    const model = scriptedModel([]);
    await host().run([], {
      model,
      policies: [["Read", "bash", "Grep"], "*", ["read", "Bash", "tool_search"]],
    });
    expect(model.requests[0].tools.map(({ name }) => name)).toEqual(["read", "bash"]);
  });

  test.each(["Cat", "mcp__files__Cat", "files__Read"])(
    "%s reaches an MCP tool, under that tool's policy",
    async (name) => {
      const { project, run } = host();
      const calls = [[name, { path: project.path("proof.txt") }]];
      const options = {
        mcp: await servers("files"),
        aliases: { Cat: "mcp.files.Read", "mcp.files.Cat": "mcp.files.Read" },
      };
      expect(outcomes(await run(calls, { ...options, policy: "mcp.files.*" }))).toMatchObject([
        ["mcp__files__Read", { content: [{ text: "files: one\nproof" }] }],
      ]);
      expect(outcomes(await run(calls, { ...options, policy: "read" }))).toEqual([
        ["error", expect.stringContaining("unavailable tool")],
      ]);
    },
  );

  test("zero, one and two MCP servers with a Read give the builtin, the MCP tool and an error", async () => {
    const { project, run } = host();
    const read = ["Read", { path: project.path("proof.txt") }];
    expect(outcomes(await run([READ]))).toEqual([["read", "one\nproof"]]);
    expect(outcomes(await run([read], { mcp: await servers("files") }))).toMatchObject([
      ["mcp__files__Read", { content: [{ text: "files: one\nproof" }] }],
    ]);
    const mcp = await servers("files", "wiki");
    expect(outcomes(await run([read], { mcp }))).toEqual([
      ["error", expect.stringContaining("unavailable tool 'Read'")],
    ]);
    await expect(run([read], { mcp, use: ["Read"] })).rejects.toThrow(
      "could be mcp.files.Read or mcp.wiki.Read",
    );
  });

  test.each([
    ["is missing", { builtins: { read: builtinsIn(".").read } }],
    ["is not the agent's", { use: ["Read"] }],
    ["is switched off for the turn", { loop: { prepareStep: () => ({ activeTools: ["read"] }) } }],
    ["is denied by policy", { policy: ["Read", "Grep"] }],
    ["is denied by the first of two policies", { policies: ["Read", "*"] }],
    ["is denied by the second", { policies: [["Bash", "read"], "Read"] }],
    ["belongs to a bundle that did not opt in", { manifest: TOO_LOW }],
  ])("a tool that %s is not reached through its alias", async (_why, options) => {
    const { run, shellRan } = host();
    expect(outcomes(await run([TOUCH], options))).toEqual([
      ["error", expect.stringContaining("unavailable tool 'Bash'")],
    ]);
    expect(shellRan()).toBe(false);
    await run([TOUCH]);
    expect(shellRan()).toBe(true);
  });

  test.each([
    [{}, /Write "read", or add this to the manifest: requires: \{ acme: ">= 1.5.0" \}/],
    [TOO_LOW, /has not opted in/],
    [{ requires: { acme: ">= 9.0.0" } }, /Upgrade acme/],
  ])("with the manifest %j the run ends with zero model calls", async (manifest, message) => {
    const model = scriptedModel([READ]);
    await expect(host().run([], { manifest, model, use: ["Read"] })).rejects.toThrow(message);
    expect(model.requests).toEqual([]);
  });

  describe.each([
    [
      "a fallback model",
      {
        ...scriptedModel([]),
        doGenerate: () => Promise.reject(new Error("down")),
        doStream: () => Promise.reject(new Error("down")),
      },
    ],
    ["a recovery agent", undefined],
  ])("%s has its own tools", (_what, brokenModel) => {
    async function takeOver(manifest, model) {
      const { run, shellRan } = host();
      const first = { manifest, use: ["bash"], ...(brokenModel && { model: brokenModel }) };
      const failed = await run([["bash", { command: "exit 1" }]], first).catch(() => ({
        messages: undefined,
      }));
      return { ...(await run([], { manifest, model, use: ["Read"], messages: failed.messages })), shellRan };
    }

    test("which its aliases reach, and no others", async () => {
      const result = await takeOver(OPTED_IN, scriptedModel([READ, TOUCH]));
      expect(outcomes(result).map(([name]) => name)).toEqual(["read", "error"]);
      expect(result.shellRan()).toBe(false);
    });

    test("and without the floor it is never called", async () => {
      const model = scriptedModel([READ]);
      await expect(takeOver(TOO_LOW, model)).rejects.toThrow(/has not opted in/);
      expect(model.requests).toEqual([]);
    });
  });

  test.skipIf(sdk.version.startsWith("6."))(
    "toolApproval, which came with ai 7, holds an alias's call too",
    async () => {
      const { run, shellRan } = host();
      const { parts } = await run([TOUCH], { loop: { toolApproval: { bash: "user-approval" } } });
      expect([parts.at(-1).type, shellRan()]).toEqual(["tool-approval-request", false]);
    },
  );

  test("a child bundle does not inherit its parent's opt-in", async () => {
    const { builtins, run } = host();
    const model = scriptedModel([READ]);
    builtins.delegate = { ...builtins.read, execute: () => run([], { manifest: {}, model, use: ["Read"] }) };
    expect(outcomes(await run([["delegate", { path: "child" }], READ]))).toEqual([
      ["error", expect.stringContaining("has not opted in")],
      ["read", "one\nproof"],
    ]);
    expect(model.requests).toEqual([]);
  });

  describe("a call that waits for approval, resumed by a new process", () => {
    async function resumed(approved, changes = {}) {
      const { project, builtins, run, shellRan } = host();
      builtins.bash = { ...builtins.bash, needsApproval: true };
      const { parts, messages } = await run([TOUCH]);
      const { approvalId, toolCall } = parts.find(({ type }) => type === "tool-approval-request");
      expect([toolCall.toolName, shellRan()]).toEqual(["bash", false]);
      messages.push({ role: "tool", content: [{ type: "tool-approval-response", approvalId, approved }] });
      project.write({
        "saved.json": { api, manifest: OPTED_IN, use: ["Bash", "Read"], messages, ...changes },
      });
      return { ...project.run(process.execPath, [beside("resume.mjs")]), ran: shellRan() };
    }

    test.each([true, false])(
      "runs only if approved (%s), under the provider's own spelling",
      async (approved) => {
        const { ran, stdout } = await resumed(approved);
        expect(ran).toBe(approved);
        const sent = toolParts(JSON.parse(stdout));
        expect(sent.map(({ toolName }) => toolName)).toEqual(["Bash", "Bash", "Read", "Read"]);
        expect(sent[3].output.value).toBe("one\nproof");
      },
    );

    test("does not run once the policy denies it, or the manifest has lost its floor", async () => {
      expect((await resumed(true, { policy: ["Read"] })).ran).toBe(false);
      expect(await resumed(true, { manifest: TOO_LOW })).toMatchObject({
        ran: false,
        stderr: expect.stringContaining("has not opted in"),
      });
    });
  });
});
