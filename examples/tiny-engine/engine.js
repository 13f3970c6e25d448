import { generateText } from "ai";
import { withToolAliases } from "release-floors/tool-aliases/ai-sdk";
import { builtins, gate, loadBot, modelFor, runCli } from "./host.js";

const { manifest, agent } = loadBot(process.argv[2]);

const runSdk = () =>
  generateText({
    ...withToolAliases({
      model: modelFor(agent),
      builtins,
      use: agent.tools,
      enabled: gate.enables("toolAliases", manifest),
      manifestLine: gate.manifestLine("toolAliases"),
    }),
    prompt: agent.prompt,
  });

const backends = [agent, ...(agent.fallbacks ?? [])].map(({ backend = "sdk" }) => backend);
for (const [at, backend] of backends.entries()) {
  try {
    await (backend === "cli" ? runCli() : runSdk());
    break;
  } catch (error) {
    if (at === backends.length - 1) throw error;
    console.log(`${backend}: ${error.message}, so trying ${backends[at + 1]}`);
  }
}
