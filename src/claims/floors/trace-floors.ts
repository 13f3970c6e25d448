import { fetchMissing } from "../../io/git/objects.js";
import { findPaths } from "../../io/git/trees.js";
import { pathFrom } from "../../io/read/location.js";
import type { FloorFacts, TableFloor } from "../../rule/floors/model.js";
import { WORK_TREE } from "../../rule/model.js";
import type { ClaimQuery, History } from "../claim-query.js";
import { findEarlierStamps } from "./earlier-stamps.js";
import { evidenceFiles, evidenceInWorkTree } from "./evidence.js";
import { findStrayEvidence } from "./stray-evidence.js";
import { traceEvidence } from "./trace-evidence.js";
import { traceRows } from "./trace-rows.js";

/** All that the rule needs to know of the table's floors. */
export async function traceFloors(query: ClaimQuery): Promise<FloorFacts> {
  const { location, table, history } = query;
  const floors = table?.floors ?? [];
  const files = evidenceFiles(location, floors);
  const inWorkTree = await evidenceInWorkTree(location, files);
  if (history && table)
    await fetchTogether(history, [pathFrom(location.root, table.source.path), ...files.keys()]);
  const rows = history && table && (await traceRows(query, history, table));
  const evidence = history && (await traceEvidence(query, history, files, inWorkTree.evidenced));
  const sightings = new Map([...(rows?.sightings ?? []), ...(evidence ?? [])]);

  // The version was bumped first, and the floor was merged and stamped before the tag.
  const untagged = history?.commits.findIndex(({ version }) => !query.releases.tags.has(version)) ?? -1;
  const isLateForRelease = ({ name, since }: TableFloor): boolean =>
    history?.commits[untagged]?.version === since && sightings.get(name)?.[untagged] !== "carries";
  return {
    floors,
    sightings,
    ...inWorkTree,
    likelyFormerNames: rows?.likelyFormerNames ?? new Map(),
    strayEvidence: history ? await findStrayEvidence(query, history, sightings) : new Map(),
    stampedEarlier: table ? await findEarlierStamps(query, table, isLateForRelease) : new Set(),
  };
}

/** In a partial clone, one fetch brings what the readers of the table and of the evidence would each fetch apart. */
async function fetchTogether({ repository, commits }: History, paths: readonly string[]): Promise<void> {
  if (repository.promisor === undefined) return;
  const ids = commits.flatMap(({ commit }) => (commit === WORK_TREE ? [] : commit));
  const found = await findPaths(repository, ids, paths);
  await fetchMissing(
    repository,
    found.flatMap(({ id, isFile }) => (isFile ? id : [])),
  );
}
