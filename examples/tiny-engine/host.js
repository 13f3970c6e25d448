import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { createGate } from "release-floors";
import { parse } from "yaml";
import { z } from "zod";
import { floors } from "./floors.js";

const { version } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));
export const gate = createGate({ engine: "acme", version, floors, parse: (text) => parse(text) });

/** Reads a bot, and exits unless this build can run it. */
export function loadBot(folder) {
  const read = (file) => parse(readFileSync(join(folder, file), "utf8"));
  const manifest = read("manifest.yaml");
  const admission = gate.admit(manifest);
  if (admission.ok) return { manifest, agent: read("agent.yaml") };
  console.error(`${admission.code}: ${admission.message}`);
  process.exit(1);
}

export const builtins = {
  read_file: tool({
    inputSchema: z.object({ path: z.string() }),
    execute: ({ path }) => console.log(`tool: read_file found ${readFileSync(path, "utf8").trim()}`),
  }),
};

/** A mock of a provider's model, which calls the tool by the name that the bot wrote. */
export const modelFor = ({ tools: [toolName] }) =>
  new MockLanguageModelV3({
    async doGenerate() {
      console.log(`model: calls ${toolName}`);
      return {
        content: [{ type: "tool-call", toolCallId: "1", toolName, input: `{"path":"proof.txt"}` }],
        finishReason: { unified: "tool-calls" },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });

/** A mock of a backend that hands the bot to another program, and is having an outage. */
export function runCli() {
  throw new Error("the service is down");
}
