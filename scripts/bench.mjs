// Usage: npm run bench -- [NAME...] [--full]. Exits 1 if a target is missed.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { benchGuard } from "./bench/guard.mjs";
import { benchInterfaces } from "./bench/interfaces.mjs";
import { benchPlaceholders } from "./bench/placeholders.mjs";
import { benchReaders } from "./bench/readers.mjs";
import { benchAudit, benchProof, benchQuestions } from "./bench/real.mjs";
import { benchFloors, benchGrowth, benchWorkspace } from "./bench/scale.mjs";
import { benchStamp } from "./bench/stamp.mjs";

const BENCHMARKS = {
  guard: benchGuard,
  proof: benchProof,
  floors: benchFloors,
  workspace: benchWorkspace,
  placeholders: benchPlaceholders,
  stamp: benchStamp,
  audit: benchAudit,
  questions: benchQuestions,
  interfaces: benchInterfaces,
  growth: benchGrowth,
  readers: benchReaders,
};
const { values, positionals } = parseArgs({
  options: { full: { type: "boolean" } },
  allowPositionals: true,
});

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS))
  await BENCHMARKS[name](values);
