import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../io/input-error.js";
import { pathFrom } from "../../io/read/location.js";
import type { ReleaseTool } from "../release-tool.js";
import { valueAt } from "../shared/config-data.js";
import { firstSource, readToolConfig } from "../shared/tool-config.js";
import { foreseeChangesets } from "./foresee.js";
import { readReleasePlan, type ReleasePlan } from "./release-plan.js";
import { wireChangesets } from "./wire.js";

export const CHANGESETS: ReleaseTool = {
  name: "changesets",
  async detect(folder) {
    if (!existsSync(join(folder.cwd, ".changeset"))) return undefined;
    const source = firstSource(folder, [".changeset/config.json"]);
    const config = source && (await readToolConfig(source)).data;
    let plan: Promise<ReleasePlan> | undefined;
    return {
      evidence: "config",
      settings: (dir, name) => ({ tag: dir === "." || name === undefined ? undefined : `${name}@{version}` }),
      wire: (_packages, manager) => wireChangesets(folder, Boolean(valueAt(config, "commit")), manager),
      async foresee(query) {
        const planned = await (plan ??= readReleasePlan(folder.cwd)).catch((error: unknown) => {
          throw new InputError(
            messageOf(error),
            pathFrom(query.location.cwd, join(folder.cwd, ".changeset")),
          );
        });
        return foreseeChangesets(planned, valueAt(config, "changelog") !== false, query);
      },
    };
  },
};
