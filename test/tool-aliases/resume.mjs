// Resumes a saved run in a process of its own, and prints what the provider was sent.
import { readFileSync } from "node:fs";
import { builtinsIn, runAgent, scriptedModel } from "./host.mjs";

const builtins = builtinsIn(".");
builtins.bash.needsApproval = true;
const model = scriptedModel([["Read", { path: "proof.txt" }]]);
await runAgent({ ...JSON.parse(readFileSync("saved.json", "utf8")), model, builtins });
console.log(JSON.stringify(model.requests.at(-1).prompt));
