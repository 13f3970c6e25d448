import { optsIn, type Requirement } from "../../gate/requirement.js";
import { errorAt } from "../../io/syntax/source.js";
import { covers, highestFloor } from "../../versions/coverage.js";
import { SEMVER } from "../../versions/semver.js";
import { NEXT } from "../../versions/versioning.js";
import type { CutMoves } from "../claim-rule.js";
import type { TableFloor } from "../floors/model.js";
import type { Project } from "../model.js";
import { lineRange, lineRequirement } from "./line-requirement.js";
import type { Declared } from "./model.js";
import { moveRequirement } from "./move-requirement.js";

/** A floor that a bundle may need: it was seen to use it, or there is no `detect` to tell. */
interface Need {
  readonly before: TableFloor;
  readonly after: TableFloor;
  readonly isMoved: boolean;
  /** A use was found, or the requirement has this floor's mirror marker. */
  readonly isShown: boolean;
}

export interface Bundle extends Declared {
  readonly requirement: Requirement;
  readonly needs: readonly Need[];
  /** A mirror's marker follows the requirement, so it has room for one version only. */
  readonly isMirrored: boolean;
}

/** The requirement that a cut leaves. Returns undefined where it stays as it is. */
export function afterCut(bundle: Bundle, project: Project, moves: CutMoves): string | undefined {
  const { text, at, requirement, needs, isMirrored } = bundle;
  const asksForNext = requirement.lowest === NEXT;
  const followed = needs.filter(
    ({ before, isMoved }) =>
      isMoved && (asksForNext || [before.since, ...before.backports].includes(requirement.lowest)),
  );
  if (!asksForNext && followed.length === 0) return undefined;
  if (needs.some(({ before, isShown }) => before.held && isShown)) return undefined;
  const version = SEMVER.read(moves.version);
  if (version === undefined)
    throw errorAt(
      at.source,
      at.start,
      `${moves.version} is not semver, so a requirement cannot name it. Write a semver range here.`,
    );

  const needed = needs
    .filter(({ before }) => !before.held && optsIn(requirement, before))
    .map(({ after }) => after);
  // What was merged after the release, and so is still pending, keeps the bundle waiting.
  if (moves.onlyUnstamped && !needed.every((floor) => covers(floor, version, SEMVER))) return undefined;
  if (followed.some(({ after }) => after.since !== version)) {
    const shipped = [...needed, ...followed.map(({ after }) => after)];
    const onLine = shipped.filter((floor) => covers(floor, version, SEMVER));
    return lineRequirement(onLine, version, isMirrored ? undefined : text);
  }
  if (followed.length === 0 && isBelowARelease(moves.version, project)) return lineRange(version);
  // A requirement that starts at a backport keeps that line.
  const startsAtPin = asksForNext || followed.some(({ before }) => before.since === requirement.lowest);
  return startsAtPin ? moveRequirement(text, version) : undefined;
}

function isBelowARelease(cut: string, { timeline, versions }: Project): boolean {
  return timeline.all.some(({ version }) => versions.compare(version, cut) > 0);
}

/** A manifest that copied a moving pin goes with it, but never below another feature that it has opted in to. */
export function afterRepin(
  { text, requirement, needs, isMirrored }: Bundle,
  { timeline, versions }: Project,
  newest: string | undefined,
): string | undefined {
  const optedIn = needs.filter(({ before }) => SEMVER.compare(requirement.lowest, before.since) >= 0);
  // Left on a prerelease, the bundle would no longer opt in to a pin that has moved to the stable release.
  const isPrereleaseOf = (pin: string): boolean =>
    requirement.lowest !== pin && SEMVER.stableOf(requirement.lowest) === pin;
  // A real release's number may be there for any reason, so only a use ties it to a floor.
  const follows = optedIn.some(
    ({ before: { since }, after, isShown }) =>
      after.since !== since &&
      (isPrereleaseOf(after.since) ||
        (since === requirement.lowest && (isShown || !timeline.has(versions.read(since) ?? since)))),
  );
  const needed = optedIn.map(({ after }) => after);
  const highest = highestFloor(needed, SEMVER);
  if (!follows || highest === undefined) return undefined;
  const line = SEMVER.read(newest ?? "");
  return (
    (line && lineRequirement(needed, line, isMirrored ? undefined : text)) ??
    moveRequirement(text, highest.since)
  );
}
