import { generateText } from "ai";
import { withToolAliases } from "release-floors/tool-aliases/ai-sdk";
import { builtins, gate, loadBot, modelFor } from "./host.js";

const { manifest, agent } = loadBot(process.argv[2]);
await generateText({
  ...withToolAliases({
    model: modelFor(agent),
    builtins,
    use: agent.tools,
    enabled: gate.enables("toolAliases", manifest),
    manifestLine: gate.manifestLine("toolAliases"),
  }),
  prompt: agent.prompt,
});
