import { comparePins, NEXT } from "../versions/semver-pins.js";
import { cutFinding, type Cut } from "./cut-findings.js";
import type { Finding } from "./finding.js";
import { judge, refusal, type Plan, type Verdict } from "./judge.js";
import { WORK_TREE, type Project, type TableFloor, type TaggedRelease } from "./model.js";
import { move } from "./moves.js";
import { releasesOf } from "./releases.js";
import { ascending, isStable } from "../versions/order.js";

/**
 * Moves every pending pin to the version being cut, then asks the guard about the tree that results, as if it were
 * tagged. So whatever the cut lets through, the guard accepts.
 */
export function planCut(project: Project, cut: Cut): Plan {
  const { version } = cut;
  const earlier = new Map(project.timeline.releases);
  earlier.delete(version);
  const timeline = {
    ...project.timeline,
    releases: earlier,
    packageVersion: cut.previous,
    awaitingTag: version,
  };
  const before = judge({ ...project, timeline });

  const claimed = before.pins.filter(({ status }) => status === "pending").map(({ floor }) => floor);
  const { edits, after } = claim(project, claimed, version);
  const notes = cut.notes ?? project.timeline.releases.get(version)?.();
  const released = judge({
    ...after,
    timeline: {
      ...timeline,
      releases: new Map(earlier).set(version, () => notes ?? ""),
      awaitingTag: undefined,
    },
    tags: [...project.tags, workTreeAsTag(project, version)].sort((a, b) =>
      comparePins(a.version, b.version),
    ),
  });

  const findings = [
    ...pinFindings(project, cut, before, released),
    ...inTermsOfToday(otherFindings(released), otherFindings(before)),
  ];
  return findings.length > 0 ? refusal(before, findings) : { verdict: released, edits, refused: false };
}

function claim(project: Project, claimed: readonly TableFloor[], version: string): ReturnType<typeof move> {
  const pinOf = new Map(claimed.map(({ name, since }) => [name, since]));
  const pendingPins = new Set([NEXT, ...pinOf.values()]);
  const held = new Set(project.floors.filter((floor) => floor.held).map(({ name }) => name));
  return move(project, {
    floor: ({ name }) => (pinOf.has(name) ? version : undefined),
    mirror: ({ floor, since }) => (pinOf.get(floor) === since ? version : undefined),
    placeholder: ({ shippedIn }) => (shippedIn === undefined ? version : undefined),
    manifest: ({ declared, uses }) =>
      pendingPins.has(declared?.floor ?? "") && !uses.some(({ floor }) => held.has(floor))
        ? version
        : undefined,
  });
}

function workTreeAsTag({ floors, evidenced }: Project, version: string): TaggedRelease {
  const table = { held: new Map(floors.map(({ name, held }) => [name, held])), incomplete: false };
  return { version, commit: WORK_TREE, table, evidenced };
}

function pinFindings(project: Project, cut: Cut, before: Verdict, released: Verdict): Finding[] {
  const { changelog, releases } = project.timeline;
  const listed = releasesOf(project.timeline);
  const highestStable = ascending(releases.keys()).findLast(isStable);
  const later =
    highestStable !== undefined && comparePins(highestStable, cut.version) > 0 ? highestStable : undefined;
  const hasNoNotes = cut.notes === undefined && !releases.has(cut.version);

  return before.pins.flatMap(({ floor, status, finding }, index): Finding | [] => {
    if (finding !== undefined) return finding;
    const afterwards = released.pins[index]?.finding;
    const known = { floor, cut, changelog, later, afterwards };
    if (
      afterwards?.code === "not-in-release" &&
      floor.evidence !== undefined &&
      !project.evidenced.has(floor.name)
    ) {
      return cutFinding("evidence-gone", known);
    }
    if (status !== "pending") return afterwards ?? [];
    // Without tags, only this shows that a higher release went out while the floor was still pending.
    if (later !== undefined && floor.since !== cut.version) return cutFinding("below-newest", known);
    if (afterwards?.code === "keyword-missing")
      return cutFinding(hasNoNotes ? "no-notes" : "notes-lack", known);
    if (afterwards !== undefined) return cutFinding("proven-otherwise", known);
    if (hasNoNotes && changelog !== undefined) return cutFinding("not-listed", known);
    // Whatever notes the cut was handed, the guard will read the changelog's.
    const sectionLacks =
      listed.has(cut.version) && floor.keywords.length > 0 && !listed.mayCarry(cut.version, floor.keywords);
    return sectionLacks ? cutFinding("section-lacks", known) : [];
  });
}

function otherFindings({ pins, findings }: Verdict): Finding[] {
  return findings.slice(pins.filter(({ finding }) => finding !== undefined).length);
}

/** A refused cut moves nothing, so a fault that is there already is worded against today's pins. */
function inTermsOfToday(afterwards: readonly Finding[], today: readonly Finding[]): Finding[] {
  const key = ({ code, file, line, floor }: Finding): string => [code, file, line, floor].join("\0");
  const known = new Map(today.map((finding) => [key(finding), finding]));
  return afterwards.map(
    (finding) =>
      known.get(key(finding)) ?? { ...finding, fix: `write ">= next" there, which the cut will stamp` },
  );
}
