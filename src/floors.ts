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
  audit: { since: "0.2.0", keyword: "audit", evidence: { file: "src/commands/audit.ts" } },
  anyLanguage: { since: "0.2.0", keyword: "any language" },
  backports: { since: "0.2.0", keyword: "backport" },
  workspaces: { since: "0.2.0", keyword: "workspace" },
  releasePlease: { since: "0.2.0", keyword: "release-please" },
  sarif: { since: "0.2.0", keyword: "SARIF" },
  removal: { since: "0.3.0", keyword: "removal" },
  deadlines: { since: "0.3.0", keyword: "promises" },
  missing: { since: "0.3.0", keyword: "missing" },
  questions: { since: "0.3.0", keyword: "since when" },
  plugins: { since: "0.3.0", keyword: "plugin" },
} as const satisfies Floors;
