import type { Project } from "../rule/model.js";
import type { ClaimQuery } from "./claim-query.js";
import { traceFloors } from "./floors/trace-floors.js";

type Claims = Omit<Project, "versions" | "timeline">;

/** Finds every claim and traces it through the releases. A kind's code is loaded only for a project that has some. */
export async function readClaims(query: ClaimQuery): Promise<Claims> {
  const { config, table } = query;
  const floors = table?.floors ?? [];
  const hasTextClaims =
    config.mirrors !== undefined ||
    config.placeholders.length > 0 ||
    floors.some(({ mirrors }) => mirrors.length > 0);
  const traced = await traceFloors(query);
  const deadlines = config.deadlines
    ? await (await import("./deadlines/read-deadlines.js")).deadlineReader(query)
    : undefined;
  const annotations =
    config.annotations || config.requireAnnotations || config.placeholders.length > 0
      ? await (await import("./annotations/read-annotations.js")).annotationReader(query, deadlines?.visit)
      : undefined;
  const { scan, mirrors = [] } = hasTextClaims
    ? await (await import("./text-claims.js")).readTextClaims(query, annotations?.visit)
    : {};
  return {
    ...traced,
    mirrors,
    annotations: await annotations?.finish(scan),
    missing: await annotations?.findMissing(),
    deadlines: await deadlines?.finish(),
    hiddenFiles: [
      ...new Set(
        [scan?.hidden, annotations?.hiddenFiles, deadlines?.hiddenFiles].flatMap((files) => files ?? []),
      ),
    ],
    manifests: config.manifests
      ? await (await import("./requirements/read-requirements.js")).readRequirements(query, config.manifests)
      : [],
  };
}
