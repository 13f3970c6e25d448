import type { ReleaseTool } from "../release-tool.js";
import { stringAt, tagPattern } from "../shared/config-data.js";
import { dependsOn } from "../shared/package-scripts.js";
import { findConfig, pluginsOf } from "./config.js";
import { foreseeSemanticRelease } from "./foresee.js";
import { wireSemanticRelease } from "./wire.js";

export const SEMANTIC_RELEASE: ReleaseTool = {
  name: "semantic-release",
  async detect(folder) {
    const config = await findConfig(folder);
    if (config === undefined && !dependsOn(folder.packageJson, "semantic-release")) return undefined;
    const changelog = pluginsOf(config?.data)
      .map(({ options }) => stringAt(options, "changelogFile"))
      .find(Boolean);
    return {
      evidence: config ? "config" : "dependency",
      settings: (dir) => ({
        changelog: dir === "." ? changelog : undefined,
        tag: tagPattern(stringAt(config?.data, "tagFormat"), folder.packageJson?.name),
      }),
      wire: (packages, { exec }) =>
        wireSemanticRelease(
          config,
          packages.map(({ table }) => table),
          exec,
        ),
      foresee: (query) => foreseeSemanticRelease(folder, config, query),
    };
  },
};
