// A host for the SDK's real loop, with real tools. Only the model's choice of calls is scripted.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generateText, simulateReadableStream, stepCountIs, streamText, tool } from "ai";
import { createGate } from "release-floors";
import { EXECUTION_ALIASES } from "release-floors/tool-aliases";
import { withToolAliases } from "release-floors/tool-aliases/ai-sdk";
import { z } from "zod";

const gate = createGate({ engine: "acme", version: "1.6.0", floors: { toolAliases: { since: "1.5.0" } } });

export function builtinsIn(cwd) {
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const define = (fields, execute) => tool({ inputSchema: z.strictObject(fields), execute });
  const builtins = {
    read: define({ path: z.string() }, ({ path }) => read(path)),
    bash: define({ command: z.string() }, ({ command }) =>
      execSync(command, { cwd, encoding: "utf8" }).trim(),
    ),
    grep: define({ text: z.string(), path: z.string() }, ({ text, path }) =>
      read(path)
        .split("\n")
        .filter((line) => line.includes(text)),
    ),
    tool_search: define({ select: z.string(), max_results: z.number().optional() }, ({ select }) =>
      Object.keys(builtins).filter((name) => name.includes(select)),
    ),
  };
  return builtins;
}

/** Makes each `[name, input]` call in a step of its own, then stops. `requests` has what the provider was sent. */
export function scriptedModel(calls) {
  const requests = [];
  function answer(request) {
    const [toolName, input] = calls[requests.length] ?? [];
    const toolCallId = `call-${requests.push(request)}`;
    return {
      content: toolName ? [{ type: "tool-call", toolCallId, toolName, input: JSON.stringify(input) }] : [],
      finishReason: { unified: toolName ? "tool-calls" : "stop" },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    };
  }
  return {
    specificationVersion: "v3",
    provider: "script",
    modelId: "script",
    supportedUrls: {},
    requests,
    doGenerate: async (request) => answer(request),
    async doStream(request) {
      const { content, finishReason, usage } = answer(request);
      const parts = content.flatMap((call) => [
        { type: "tool-input-start", id: call.toolCallId, toolName: call.toolName },
        { type: "tool-input-end", id: call.toolCallId },
        call,
      ]);
      return {
        stream: simulateReadableStream({ chunks: [...parts, { type: "finish", finishReason, usage }] }),
      };
    },
  };
}

/** Runs one agent of a bundle. A fallback, a recovery agent, a child and a resumed run are each another such call. */
export async function runAgent({
  api,
  manifest,
  loop = {},
  messages = [{ role: "user", content: "Go." }],
  ...agent
}) {
  const admission = gate.admit(manifest);
  if (!admission.ok) throw new Error(admission.message);
  const settings = {
    ...withToolAliases({
      aliases: { ...EXECUTION_ALIASES, Grep: "grep" },
      enabled: gate.enables("toolAliases", manifest),
      manifestLine: gate.manifestLine("toolAliases"),
      ...agent,
    }),
    messages,
    stopWhen: stepCountIs(10),
    maxRetries: 0,
    ...loop,
  };
  const result =
    api === "generateText" ? await generateText(settings) : streamText({ ...settings, onError() {} });
  const streamed = [];
  if (api === "streamText") for await (const part of result.fullStream) streamed.push(part);
  const steps = await result.steps;
  return {
    parts: steps.flatMap(({ content }) => content),
    streamed,
    messages: [...messages, ...((await result.responseMessages) ?? (await result.response).messages)],
  };
}
