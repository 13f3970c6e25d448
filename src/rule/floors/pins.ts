import { NEXT, type Versioning } from "../../versions/versioning.js";
import type { Presence } from "../presence.js";
import type { Timeline } from "../timeline.js";
import { ENDS, type EndField, type FloorFacts, type Pin, type TableFloor } from "./model.js";

/** A row's pins, in the order of its life. */
export function pinsOf(floor: TableFloor): [Pin, ...Pin[]] {
  const ends = ENDS.flatMap((end): Pin | [] => {
    const [since, at] = [floor[end], floor.endsAt[end]];
    return since === undefined || at === undefined ? [] : { ...floor, end, since, at, backports: [] };
  });
  return [floor, ...ends];
}

/** The row with some of its pins replaced. */
export function withPins(floor: TableFloor, pins: readonly Pin[]): TableFloor {
  return pins.reduce<TableFloor>(
    (row, { end, since, backports }) => (end ? { ...row, [end]: since } : { ...row, since, backports }),
    floor,
  );
}

export function keyOf({ name, end }: Pin): string {
  return end === undefined ? name : `${name}\0${end}`;
}

/** Whether a pin is one that the next cut stamps. An end may also name the next major. */
export function isPending({ since, end }: Pin, timeline: Timeline): boolean {
  if (timeline.isPending(since)) return true;
  const { versions, stable, newest } = timeline;
  if (end === undefined || timeline.has(since) || !versions.isStable(since)) return false;
  const last = stable.findLast(({ isReached }) => isReached)?.version ?? newest;
  const [major, ...rest] = versions.numbers(since).map(Number);
  return major === Number(last === undefined ? 0 : versions.numbers(last)[0]) + 1 && !rest.some(Boolean);
}

/** Whether the work tree is meant to lack the feature. An older line's row may name a newer line's removal. */
export function isRemovedHere({ removed }: TableFloor, timeline: Timeline): boolean {
  return removed !== undefined && !timeline.isElsewhere(removed);
}

/** The row without the ends that are a newer line's. */
export function withOwnEnds(floor: TableFloor, isElsewhere: (pin: string) => boolean): TableFloor {
  const own = (pin: string | undefined): string | undefined => (pin && !isElsewhere(pin) ? pin : undefined);
  return { ...floor, deprecated: own(floor.deprecated), removed: own(floor.removed) };
}

/** Which releases have what a pin dates: the feature, its deprecation, or its absence. */
export function presenceOf(
  { name, end, evidence }: Pin,
  project: Pick<FloorFacts, "presence" | "hasTable" | "stageIn">,
): Presence | undefined {
  const feature = project.presence.get(name);
  if (feature === undefined || end === undefined) return feature;
  // A release from before the table says nothing of a floor that has no evidence.
  const seen: Presence = (release) =>
    evidence === undefined && !project.hasTable(release) ? "unreadable" : feature(release);
  if (end === "removed")
    return (release) =>
      ({ carries: "lacks", lacks: "carries", unreadable: "unreadable" } as const)[seen(release)];
  return (release) => {
    const stage = project.stageIn(name, release);
    if (stage === "deprecated" || stage === "removed") return "carries";
    if (stage === "live" || stage === "held") return "lacks";
    // A newer line may have deleted the row after its removal.
    return stage === "absent" && release.isReached ? "lacks" : "unreadable";
  };
}

export interface Disorder {
  readonly earlier: "since" | EndField;
  readonly later: EndField;
}

/** Two numbers of a row that are out of order. A feature may be born deprecated, or be deprecated as it goes. */
export function disorderIn(floor: TableFloor, versions: Versioning): Disorder | undefined {
  const { since, backports, deprecated = NEXT, removed = NEXT } = floor;
  const order = (earlier: string, later: string): number =>
    earlier === NEXT || later === NEXT ? -1 : versions.compare(earlier, later);
  if (order(since, removed) >= 0) return { earlier: "since", later: "removed" };
  if (order(backports[0] ?? since, deprecated) > 0) return { earlier: "since", later: "deprecated" };
  return order(deprecated, removed) > 0 ? { earlier: "deprecated", later: "removed" } : undefined;
}
