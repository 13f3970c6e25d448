import { readConfigLayers } from "../../io/config/read-config.js";
import { readDeclarations, statedVersions } from "../../releases/version-files/read-declarations.js";
import type { ReleaseTool, ToolFolder } from "../release-tool.js";
import { foreseeManualRelease } from "../script/foresee.js";
import { wireNpmVersion } from "./wire.js";

export const NPM_VERSION: ReleaseTool = {
  name: "npm version",
  async detect(folder) {
    const { packageJson } = folder;
    // Installing this tool into a Go or Python project leaves a package.json with no version.
    if (packageJson?.version === undefined || (await isForTooling(folder))) return undefined;
    return {
      evidence: "default",
      covers: (dir) => dir === ".",
      wire: () => wireNpmVersion(packageJson),
      foresee: foreseeManualRelease,
    };
  },
};

/** An unpublished package.json, whose version is not the one that another ecosystem's manifest states. */
async function isForTooling(folder: ToolFolder): Promise<boolean> {
  const declarations = await readDeclarations(folder, (await readConfigLayers(folder)).own?.versionFile);
  const stated = statedVersions(declarations);
  return (
    declarations.hasOtherEcosystem &&
    stated.length > 0 &&
    !stated.some(({ text }) => text === folder.packageJson?.version)
  );
}
