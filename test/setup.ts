import fc from "fast-check";
import { ENVIRONMENT } from "../scripts/lib/scratch.mjs";

// Commands that run in this process must see what a spawned one sees.
for (const name of Object.keys(process.env)) if (!(name in ENVIRONMENT)) delete process.env[name];
Object.assign(process.env, ENVIRONMENT);

fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
