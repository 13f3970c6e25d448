import { posix } from "node:path";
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
    const { packages } = config;
    return {
      evidence: "config",
      // A workspace's member that the config does not list goes out with the root.
      covers: (dir, isMember) => packages.has(dir) || (isMember && packages.has(".")),
      settings(dir) {
        const path = stringAt(packages.get(dir), "changelog-path");
        return { changelog: path?.startsWith("/") ? posix.relative(`/${dir}`, path) : path };
      },
      wire: (wired, manager) => wireReleasePlease(config, wired, manager),
      foresee: (query) =>
        foreseeReleasePlease(folder, config, packages.has(query.dir) ? query : { ...query, dir: "." }),
    };
  },
};
