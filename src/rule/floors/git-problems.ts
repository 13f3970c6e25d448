import { backportCovers, lineDepth, shareNumbers, type Coverage } from "../../versions/coverage.js";
import { NEXT } from "../../versions/versioning.js";
import type { Project } from "../model.js";
import { placeOf } from "../problem.js";
import { provenBackports } from "./lines.js";
import type { Pin } from "./model.js";
import { nearbyReleases } from "./nearby-releases.js";
import type { FloorProblem } from "./problems.js";
import type { Fault } from "./proof.js";
import { unreadBefore, type Track } from "./track.js";

/** Turns a fault into a problem, with the value that mends it where git can tell. */
export function gitProblem(row: Pin, fault: Fault, track: Track, project: Project): FloorProblem {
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
  const shown = row.end === "removed" ? ofTheFeature(track) : track;
  return { ...problem, nearby: nearbyReleases(shown, { pin, expected: problem.expected, others }, project) };
}

/** A removal's track, turned back to say which releases have the feature. */
function ofTheFeature(track: Track): Track {
  const opposite = { carries: "lacks", lacks: "carries", unknown: "unknown", untagged: "untagged" } as const;
  return { ...track, states: track.states.map((state) => opposite[state]) };
}

function problemOf(row: Pin, fault: Fault, track: Track, project: Project): FloorProblem {
  const { versions, timeline } = project;
  const base = { row, floor: row.name, ...placeOf(row.at) };
  if (fault.kind === "ahead")
    return { ...base, kind: "shipped-on-newer-line", expected: fault.first, isNotice: true };
  if (fault.kind === "first") {
    if (row.end === "removed" && project.strayEvidence.has(row.name))
      return {
        ...base,
        kind: "removal-unclear",
        lacking: fault.first,
        foundIn: project.strayEvidence.get(row.name),
      };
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
  const doubt = doubtAbout(row, lacking, track, project);
  if (doubt !== undefined) return doubt;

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
  const kept = (row.end ? [] : provenBackports(track, lacking, project)).filter(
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

/** Why a release that seems to lack what a pin dates gives no new value for the pin. */
function doubtAbout(
  row: Pin,
  lacking: string,
  { releases, states }: Track,
  project: Project,
): FloorProblem | undefined {
  const base = { row, floor: row.name, ...placeOf(row.at), lacking };
  const isShown = project.evidenced.has(row.name);
  if (row.end !== undefined)
    return row.end === "removed" && isShown ? { ...base, kind: "removal-undone" } : undefined;
  const formerName = project.likelyFormerNames.get(row.name);
  if (formerName !== undefined) return { ...base, kind: "row-unclear", formerName };
  const carrier = states.lastIndexOf("carries");
  const isStray = project.strayEvidence.has(row.name);
  if (row.removed !== undefined && carrier === -1 && !isStray) return { ...base, kind: "never-shown" };
  const evidencedNow = isShown || row.removed !== undefined;
  if (row.evidence === undefined || (evidencedNow && !isStray)) return undefined;
  const goneFrom = carrier === -1 ? undefined : releases[states.indexOf("lacks", carrier)]?.version;
  return {
    ...base,
    kind: "evidence-unclear",
    evidencedNow,
    foundIn: project.strayEvidence.get(row.name),
    goneFrom,
  };
}

/** Backports at or above the new pin are covered by it. */
export function withSince({ backports }: Coverage, since: string, { versions }: Project): Coverage {
  return { since, backports: backports.filter((backport) => versions.compare(backport, since) < 0) };
}
