import type { Floors } from "./index.js";

/** This project's own floors. The README mirrors them, and each release stamps both. */
export const floors = {
  guard: { since: "next", keyword: "guard" },
  gitProof: { since: "next", keyword: "git", evidence: { file: "src/rule/proof.ts" } },
  mirrors: { since: "next", keyword: ["mirror", "placeholder"] },
  gate: { since: "next", keyword: "gate" },
  toolAliases: { since: "next", keyword: "alias" },
} as const satisfies Floors;
