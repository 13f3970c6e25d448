import { NEXT, type Versioning } from "../../versions/versioning.js";
import { WORK_TREE, type Project } from "../model.js";
import type { Releases } from "../releases.js";
import type { ReleaseTree, TableFloor } from "./model.js";

export type Sighting = "carries" | "lacks" | "unknown";

/** What the tags say about one pin. */
export interface Proof {
  readonly tags: readonly ReleaseTree[];
  /** L: the highest release that lacks the floor. */
  readonly lacking: ReleaseTree | undefined;
  /** F: the lowest release above L that carries it. */
  readonly first: ReleaseTree | undefined;
  readonly fault: "not-in-release" | "shipped-earlier" | "never-released" | undefined;
}

export function sighting(floor: TableFloor, { table, evidenced }: ReleaseTree): Sighting {
  if (floor.evidence !== undefined) return evidenced.has(floor.name) ? "carries" : "lacks";
  const held = table?.held.get(floor.name);
  if (held !== undefined) return held ? "lacks" : "carries";
  return table === undefined || table.incomplete ? "unknown" : "lacks";
}

/** Holds the pin to L < pin ≤ F. Gives nothing where git must stay silent. */
export function prove(floor: TableFloor, project: Project, releases: Releases): Proof | undefined {
  const { versions } = project;
  const pin = floor.since;
  const leadsTo = versions.isStable(pin) ? undefined : versions.stableOf(pin);
  const tags = project.trees.filter(
    ({ version }) => versions.isStable(version) || versions.stableOf(version) === leadsTo,
  );
  if (floor.held || predatesTable(floor, tags, versions)) return undefined;

  const lackingAt = tags.findLastIndex((tag) => sighting(floor, tag) === "lacks");
  const lacking = tags[lackingAt];
  const first = tags.slice(lackingAt + 1).find((tag) => sighting(floor, tag) === "carries");
  const proof = { tags, lacking, first };
  if (lacking !== undefined && versions.compare(pin, lacking.version) <= 0)
    return { ...proof, fault: "not-in-release" };
  if (first === undefined) return { ...proof, fault: undefined };
  if (versions.compare(pin, first.version) <= 0)
    return { ...proof, fault: releases.has(pin) ? undefined : "never-released" };

  // Until the pin's release is tagged, the next tag or the work tree shows the line that it is on.
  const pinned = (): string =>
    tags.find(({ version }) => versions.compare(version, pin) >= 0)?.commit ?? WORK_TREE;
  const isBackport = pin !== NEXT && releases.has(pin) && !project.isAncestor(first.commit, pinned());
  return isBackport ? undefined : { ...proof, fault: "shipped-earlier" };
}

function predatesTable(floor: TableFloor, tags: readonly ReleaseTree[], versions: Versioning): boolean {
  if (floor.evidence !== undefined) return false;
  const adopted = tags.find(({ table }) => table !== undefined);
  return adopted === undefined || versions.compare(floor.since, adopted.version) < 0;
}
