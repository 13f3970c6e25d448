import satisfies from "semver/functions/satisfies.js";
import { optsIn, readRequirement } from "../../gate/requirement.js";
import { covers, highestFloor, lineDepth, pinOnLine, type Coverage } from "../../versions/coverage.js";
import { SEMVER } from "../../versions/semver.js";
import { NEXT } from "../../versions/versioning.js";
import { raisedRequirement } from "./move-requirement.js";

/** From `first` to the end of a backport's line. A caret would stop at the next minor of major 0. */
export function lineRange(first: string, depth = lineDepth(first, SEMVER)): string {
  if (depth > 1) return `~${first}`;
  return first.startsWith("0.") ? `>=${first} <1` : `^${first}`;
}

/**
 * A true requirement for a bundle that needs these floors, on an older line where `version` has some of them by a
 * backport: that line, and what is still true of the `written` requirement. Returns undefined on any other line.
 */
export function lineRequirement(
  needed: readonly Coverage[],
  version: string,
  written?: string,
): string | undefined {
  const backported = needed.filter(({ since }) => SEMVER.compare(version, since) < 0);
  if (backported.length === 0 || !backported.every((floor) => covers(floor, version, SEMVER)))
    return undefined;
  const pinOf = (floor: Coverage): string => pinOnLine(floor, version, SEMVER);
  const line = lineRange(
    SEMVER.ascending(needed.map(pinOf)).at(-1) ?? version,
    Math.max(...backported.map((floor) => lineDepth(pinOf(floor), SEMVER))),
  );
  const others = written === undefined ? undefined : otherLines(written, needed);
  if (others === undefined) return line;
  return satisfies(version, others) ? others : `${line} || ${others}`;
}

function otherLines(written: string, needed: readonly Coverage[]): string | undefined {
  const requirement = readRequirement(written);
  if (requirement?.lowest !== NEXT && needed.every((floor) => optsIn(requirement, floor)))
    return requirement?.range;
  const since = highestFloor(needed, SEMVER)?.since;
  const raised = requirement?.lowest === NEXT ? `>= ${since}` : raisedRequirement(written, needed);
  return readRequirement(raised ?? "")?.range;
}
