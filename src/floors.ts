import type { Floors } from "./index.js";

/** This project's own floors. The README mirrors them, and each release stamps both. */
export const floors = {
  guard: { since: "0.1.0", keyword: "guard" },
  gitProof: {
    since: "0.1.0",
    keyword: "git",
    evidence: { file: ["src/rule/proof.ts", "src/rule/floors/proof.ts"] },
  },
  mirrors: { since: "0.1.0", keyword: ["mirror", "placeholder"] },
  gate: { since: "0.1.0", keyword: "gate" },
  toolAliases: { since: "0.1.0", keyword: "alias" },
} as const satisfies Floors;
