import { backportCovers, lineDepth, shareNumbers, type Coverage } from "../../versions/coverage.js";
import { NEXT } from "../../versions/versioning.js";
import type { Project } from "../model.js";
import { placeOf } from "../problem.js";
import { provenBackports } from "./lines.js";
import type { TableFloor } from "./model.js";
import { nearbyReleases } from "./nearby-releases.js";
import type { FloorProblem } from "./problems.js";
import type { Fault } from "./proof.js";
import { unreadBefore, type Track } from "./track.js";

/** Turns a fault into a problem, with the value that mends it where git can tell. */
export function gitProblem(row: TableFloor, fault: Fault, track: Track, project: Project): FloorProblem {
  const found = problemOf(row, fault, track, project);
  const first = "backport" in fault || found.target === undefined ? undefined : fault.first;
  const unread = first === undefined ? [] : unreadBefore(track, first, project);
  const problem: FloorProblem =
    first === undefined || unread.length === 0
      ? found
      : {
          row,
          floor: row.name,
          ...placeOf(row.at),
          kind: "undated",
          isEarly: fault.kind === "lacking",
          first,
          unread,
        };
  const pin = "backport" in fault ? fault.backport : row.since;
  const others = [
    ...(problem.target?.backports ?? []),
    ...("lacking" in fault && problem.target === undefined ? [fault.lacking] : []),
  ];
  return { ...problem, nearby: nearbyReleases(track, { pin, expected: problem.expected, others }, project) };
}

function problemOf(row: TableFloor, fault: Fault, track: Track, project: Project): FloorProblem {
  const { versions, timeline } = project;
  const base = { row, floor: row.name, ...placeOf(row.at) };
  if (fault.kind === "ahead")
    return { ...base, kind: "shipped-on-newer-line", expected: fault.first, isNotice: true };
  if (fault.kind === "first") {
    const mend = { ...base, expected: fault.first, target: withSince(row, fault.first, project) };
    if (project.timeline.has(row.since) || versions.compare(row.since, fault.first) > 0)
      return { ...mend, kind: "shipped-earlier" };
    return {
      ...mend,
      kind: "never-released",
      changelog: timeline.facts.changelog,
      hasReleases: true,
      candidates: [],
    };
  }

  if (fault.kind === "late-backport") {
    const { backport, first } = fault;
    const backports = row.backports.map((other) => (other === backport ? first : other));
    const target = { since: row.since, backports: versions.ascending(backports) };
    return { ...base, kind: "backport-shipped-earlier", backport, expected: first, target };
  }

  const { lacking } = fault;
  const formerName = project.likelyFormerNames.get(row.name);
  if (formerName !== undefined) return { ...base, kind: "row-unclear", lacking, formerName };
  const evidencedNow = project.evidenced.has(row.name);
  if (row.evidence !== undefined && (!evidencedNow || project.strayEvidence.has(row.name)))
    return {
      ...base,
      kind: "evidence-unclear",
      lacking,
      evidencedNow,
      foundIn: project.strayEvidence.get(row.name),
    };

  if (fault.kind === "lacking-backport") {
    const { backport } = fault;
    const onLine = provenBackports(track, row.since, project).filter((version) =>
      shareNumbers(backport, version, lineDepth(backport, versions), versions),
    );
    const backports = versions.ascending(
      new Set([...row.backports.filter((other) => other !== backport), ...onLine]),
    );
    const target = { since: row.since, backports };
    return { ...base, kind: "backport-not-in-release", backport, lacking, expected: onLine[0], target };
  }

  // A pin that was true on its own line becomes that line's backport.
  const kept = provenBackports(track, lacking, project).filter(
    (version) => versions.compare(version, row.since) >= 0 || backportCovers(version, row.since, versions),
  );
  const backports = versions.ascending(new Set([...row.backports, ...kept]));
  const expected = fault.first ?? (backports.length > 0 ? NEXT : project.timeline.nextMinor);
  return {
    ...base,
    kind: "not-in-release",
    lacking,
    first: fault.first,
    expected,
    target: { since: expected, backports },
  };
}

/** Backports at or above the new pin are covered by it. */
export function withSince({ backports }: Coverage, since: string, { versions }: Project): Coverage {
  return { since, backports: backports.filter((backport) => versions.compare(backport, since) < 0) };
}
