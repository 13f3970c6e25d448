import type { ReleaseTool } from "../release-tool.js";
import { fieldsOf, stringAt, tagPattern, valueAt } from "../shared/config-data.js";
import { dependsOn } from "../shared/package-scripts.js";
import { findConfig } from "./config.js";
import { foreseeReleaseIt } from "./foresee.js";
import { wireReleaseIt } from "./wire.js";

export const RELEASE_IT: ReleaseTool = {
  name: "release-it",
  async detect(folder) {
    const config = await findConfig(folder);
    const { layers, data, isScripted } = config;
    if (layers.length === 0 && !isScripted && !dependsOn(folder.packageJson, "release-it")) return undefined;
    const changelog = Object.values(fieldsOf(valueAt(data, "plugins")))
      .map((options) => stringAt(options, "infile") ?? stringAt(options, "filename"))
      .find(Boolean);
    return {
      evidence: layers.length > 0 ? "config" : "dependency",
      settings: (dir) => ({
        changelog: dir === "." ? changelog : undefined,
        tag: tagPattern(stringAt(data, "git", "tagName"), folder.packageJson?.name),
      }),
      wire: () => wireReleaseIt(config),
      foresee: (query) => foreseeReleaseIt(folder, config, query),
    };
  },
};
