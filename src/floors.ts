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
  audit: { since: "next", keyword: "audit", evidence: { file: "src/commands/audit.ts" } },
  anyLanguage: { since: "next", keyword: "any language" },
  backports: { since: "next", keyword: "backport" },
  workspaces: { since: "next", keyword: "workspace" },
  releasePlease: { since: "next", keyword: "release-please" },
  sarif: { since: "next", keyword: "SARIF" },
} as const satisfies Floors;
