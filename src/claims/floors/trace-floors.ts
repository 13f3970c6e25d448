import type { FloorFacts, Pin } from "../../rule/floors/model.js";
import { presenceOf } from "../../rule/floors/pins.js";
import type { ClaimQuery } from "../claim-query.js";
import { findEarlierStamps } from "./earlier-stamps.js";
import { evidenceFiles, evidenceInWorkTree } from "./evidence.js";
import { findStrayEvidence } from "./stray-evidence.js";
import { traceEvidence } from "./trace-evidence.js";
import { NO_ROWS, traceRows } from "./trace-rows.js";

/** All that the rule needs to know of the table's floors. */
export async function traceFloors(query: ClaimQuery): Promise<FloorFacts> {
  const { location, table, timeline, history } = query;
  const floors = table?.floors ?? [];
  const files = evidenceFiles(location, floors);
  const inWorkTree = await evidenceInWorkTree(location, files);
  const [rows, evidence] = await Promise.all([
    history && table ? traceRows(query, history, table) : NO_ROWS,
    history ? traceEvidence(history, files, inWorkTree.evidenced) : [],
  ]);
  const presence = new Map([...rows.presence, ...evidence]);

  // The version was bumped first, and the floor was merged and stamped before the tag.
  const untagged = timeline.release(timeline.facts.untagged ?? "");
  const isLateForRelease = (pin: Pin): boolean =>
    untagged?.version === pin.since && presenceOf(pin, { ...rows, presence })?.(untagged) !== "carries";
  return {
    floors,
    ...rows,
    presence,
    ...inWorkTree,
    strayEvidence: history ? await findStrayEvidence(query, history, presence) : new Map(),
    stampedEarlier: table ? await findEarlierStamps(query, table, isLateForRelease) : new Set(),
  };
}
