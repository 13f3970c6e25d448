import { generateText } from "ai";
import { builtins, loadBot, modelFor } from "./host.js";

const { agent } = loadBot(process.argv[2]);
await generateText({
  model: modelFor(agent),
  tools: builtins,
  activeTools: agent.tools,
  prompt: agent.prompt,
});
