import type { ReleaseTool } from "../release-tool.js";
import { APPLY } from "../shared/package-scripts.js";
import { foreseeManualRelease } from "./foresee.js";

/** A project that shows no release tool. */
export const OWN_SCRIPT: ReleaseTool = {
  name: "none",
  detect: () =>
    Promise.resolve({
      evidence: "default",
      wire: (packages, { exec }) => ({
        byHand: packages.every(({ hasVersionFile }) => hasVersionFile)
          ? `In your release script, after the bump and the notes and before the commit, run:\n  ${exec}${APPLY}`
          : `In your release script, once the notes are written and before the commit, run:\n  ${exec}${APPLY} --release 1.2.3`,
      }),
      foresee: foreseeManualRelease,
    }),
};
