import { NEXT } from "../../versions/versioning.js";
import type { Project } from "../model.js";
import { placeOf } from "../problem.js";
import type { Releases } from "../releases.js";
import type { TableFloor } from "./model.js";
import { nearbyReleases } from "./nearby-releases.js";
import type { FloorProblem } from "./problems.js";
import { prove, type Proof } from "./proof.js";

export type FloorStatus = "pending" | "held" | "released" | "broken";

export interface PinVerdict {
  readonly floor: TableFloor;
  readonly status: FloorStatus;
  readonly problem?: FloorProblem;
}

/** A floor gets one problem at most, and git's comes first, because it knows the right number. */
export function judgePin(floor: TableFloor, project: Project, releases: Releases): PinVerdict {
  if (floor.held) return { floor, status: "held" };
  const proof = prove(floor, project, releases);
  const problem = problemOf(floor, project, releases, proof);
  if (problem === undefined) return { floor, status: releases.has(floor.since) ? "released" : "pending" };
  const nearby =
    proof?.fault && problem.expected
      ? nearbyReleases(floor, proof, problem.expected, project.versions)
      : undefined;
  return { floor, status: "broken", problem: { ...problem, nearby } };
}

function problemOf(
  row: TableFloor,
  { timeline, evidenced }: Project,
  releases: Releases,
  proof: Proof | undefined,
): FloorProblem | undefined {
  const { name, since, keywords } = row;
  const base = { row, floor: name, ...placeOf(row.at) };
  const first = proof?.first?.version;
  const neverReleased = (): FloorProblem => ({
    ...base,
    kind: "never-released",
    expected: first,
    changelog: timeline.changelog,
    hasReleases: timeline.releases.size > 0,
    candidates: releases.mentioning(keywords),
  });
  if (proof?.fault === "never-released") return neverReleased();
  if (proof?.fault === "shipped-earlier") return { ...base, kind: "shipped-earlier", expected: first };
  if (proof?.fault === "not-in-release") {
    const facts = { lacking: proof.lacking?.version ?? since, first, evidencedNow: evidenced.has(name) };
    return { ...base, kind: "not-in-release", expected: first ?? releases.nextMinor, ...facts };
  }
  if (since === NEXT || since === timeline.awaitingTag || since === releases.nextMinor) return undefined;
  if (releases.isAboveNewest(since))
    return { ...base, kind: "not-next-minor", expected: releases.nextMinor, newest: releases.newest };
  if (!releases.has(since)) return neverReleased();
  if (keywords.length === 0 || releases.mayMention(since, keywords)) return undefined;
  return {
    ...base,
    kind: "keyword-missing",
    proven: first === since,
    candidates: releases.mentioning(keywords),
  };
}
