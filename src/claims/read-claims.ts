import type { Lineage, Project } from "../rule/model.js";
import type { ClaimQuery } from "./claim-query.js";
import { traceFloors } from "./floors/trace-floors.js";

type Claims = Omit<Project, "versions" | "timeline" | "commits" | "trees" | keyof Lineage>;

/** Finds every claim and traces it through the releases. A kind's code is loaded only for a project that has some. */
export async function readClaims(query: ClaimQuery): Promise<Claims> {
  const { config, table } = query;
  const floors = table?.floors ?? [];
  const hasTextClaims =
    config.mirrors !== undefined ||
    config.placeholders.length > 0 ||
    floors.some(({ mirrors }) => mirrors.length > 0);
  return {
    ...(await traceFloors(query)),
    ...(hasTextClaims
      ? await (await import("./text-claims.js")).readTextClaims(query)
      : { mirrors: [], placeholders: [] }),
    manifests: config.manifests
      ? await (await import("./requirements/read-requirements.js")).readRequirements(query, config.manifests)
      : [],
  };
}
