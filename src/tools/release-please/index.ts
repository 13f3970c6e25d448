import type { ReleaseTool } from "../release-tool.js";
import { stringAt } from "../shared/config-data.js";
import { findConfig } from "./config.js";
import { foreseeReleasePlease } from "./foresee.js";
import { wireReleasePlease } from "./wire.js";

export const RELEASE_PLEASE: ReleaseTool = {
  name: "release-please",
  async detect(folder) {
    const config = await findConfig(folder);
    if (config === undefined) return undefined;
    return {
      evidence: "config",
      covers: (dir) => config.packages.has(dir),
      settings: (dir) => ({ changelog: stringAt(config.packages.get(dir), "changelog-path") }),
      wire: (packages) => wireReleasePlease(config, packages),
      foresee: (query) => foreseeReleasePlease(folder, config, query),
    };
  },
};
