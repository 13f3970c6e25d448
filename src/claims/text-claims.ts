import type { Project } from "../rule/model.js";
import type { ClaimQuery } from "./claim-query.js";
import { datePlaceholders } from "./placeholders/trace-placeholders.js";
import { scanCopies } from "./scan-files.js";

/** Mirrors and placeholders are found together, so that each file is read once. */
export async function readTextClaims(query: ClaimQuery): Promise<Pick<Project, "mirrors" | "placeholders">> {
  const { location, config, table, history, releases, onProgress } = query;
  const listing = await query.listing();
  const names = new Set(table?.floors.map(({ name }) => name));
  const { mirrors, placeholders } = scanCopies(location, config, listing, names);
  if (history === undefined || placeholders.length === 0) return { mirrors, placeholders };
  const { repository, commits } = history;
  const stable = commits.filter(({ version }) => releases.versions.isStable(version));
  return {
    mirrors,
    placeholders: await datePlaceholders({ repository, listing, placeholders, releases: stable, onProgress }),
  };
}
