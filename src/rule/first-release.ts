import { shareNumbers } from "../versions/coverage.js";
import { NEXT } from "../versions/versioning.js";
import { ReleaseIndex } from "./annotations/release-index.js";
import { arrivalIn, gapsIn, type Presence } from "./presence.js";
import type { NearbyRelease } from "./problem.js";
import type { Release, Timeline } from "./timeline.js";

/** When a thing came, as `since` tells it. */
interface FirstRelease {
  /** `next` where no release has it yet, and null where git cannot tell or it is gone. */
  readonly since: string | null;
  /** The first release of each other line that has it. */
  readonly backports: readonly string[];
  /** The releases that lack it after an earlier one had it. */
  readonly gaps: readonly string[];
  /** The releases that cannot be read, any of which may have been its first. */
  readonly unread: readonly string[];
  readonly nearby: readonly NearbyRelease[];
}

/** One answer of `since`. A text that the work tree lacks has no line. */
export interface SinceMatch extends FirstRelease {
  readonly name: string;
  readonly file: string | undefined;
  readonly line: number | undefined;
  /** For a floor, the release that removed it. */
  readonly removed?: string | undefined;
}

interface Asked {
  readonly presence: Presence;
  readonly isInWorkTree: boolean;
  /** A floor promises every higher release, so a backport that they all follow is its first. */
  readonly isFloor?: boolean;
}

export function firstRelease(
  whole: Timeline,
  { presence, isInWorkTree, isFloor = false }: Asked,
): FirstRelease {
  const index = ReleaseIndex.of(whole);
  const { stable, versions } = index.timeline;
  const dating = index.date(presence);
  const lowest = isFloor ? arrivalIn(stable, presence) : undefined;
  const { first, lacking, unread } =
    dating.first && lowest?.first && lowest.unread.length === 0 ? lowest : dating;
  const since =
    unread.length > 0 ? null : first ? versions.stableOf(first.version) : isInWorkTree ? NEXT : null;

  const isBelow = ({ version }: Release): boolean =>
    first === undefined || versions.compare(version, first.version) < 0;
  const startsLine = (release: Release, before: Release | undefined): boolean =>
    before === undefined ||
    presence(before) !== "carries" ||
    (!index.line.includes(before) && !shareNumbers(release.version, before.version, 2, versions));
  const backports = stable.filter(
    (release, at) =>
      isBelow(release) &&
      !index.line.includes(release) &&
      presence(release) === "carries" &&
      startsLine(release, stable[at - 1]),
  );
  const gaps = gapsIn(index.line, presence);
  const earliest = index.line.find((release) => presence(release) === "carries");
  const shown = new Set([
    lacking,
    first,
    unread[0],
    unread.at(-1),
    earliest,
    gaps[0],
    gaps.at(-1),
    ...backports,
  ]);
  const names = (releases: readonly Release[]): string[] => releases.map(({ version }) => version);
  const all = index.timeline.all.filter(
    (release) => shown.has(release) || versions.isStable(release.version),
  );
  const nearby = all.flatMap((release, at): NearbyRelease | [] => {
    if (!shown.has(release)) return [];
    const state = presence(release);
    return {
      version: release.version,
      state: state !== "unreadable" ? state : release.commit === undefined ? "untagged" : "unknown",
      isPin: false,
      isExpected: false,
      afterGap: all.slice(0, at).some((other) => shown.has(other)) && !shown.has(all[at - 1]),
    };
  });
  return { since, backports: names(backports), gaps: names(gaps), unread: names(unread), nearby };
}
