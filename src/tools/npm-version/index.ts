import type { ReleaseTool } from "../release-tool.js";
import { foreseeManualRelease } from "../script/foresee.js";
import { wireNpmVersion } from "./wire.js";

export const NPM_VERSION: ReleaseTool = {
  name: "npm version",
  detect: ({ packageJson }) =>
    Promise.resolve(
      // Installing this tool into a Go or Python project leaves a package.json with no version.
      packageJson?.version === undefined
        ? undefined
        : {
            evidence: "default",
            covers: (dir) => dir === ".",
            wire: () => wireNpmVersion(packageJson),
            foresee: foreseeManualRelease,
          },
    ),
};
