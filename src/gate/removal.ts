import { SEMVER } from "../versions/semver.js";
import { NEXT } from "../versions/versioning.js";
import { endsBelow, type Requirement } from "./requirement.js";

/**
 * Whether a build lacks a feature that its table says was removed. A table ships with its code, so `next` has already
 * happened in it, and a prerelease has its stable number's removals. A build with no version is not trusted to be older.
 */
export function isRemovedIn(version: string | undefined, removed: string | undefined): boolean {
  if (removed === undefined) return false;
  if (removed === NEXT || version === undefined) return true;
  return SEMVER.compare(version, removed) >= 0 || SEMVER.stableOf(version) === removed;
}

/** Whether a bundle's range reaches the removal, or this build where it already lacks the feature. */
export function outlivesRemoval(
  requirement: Requirement | undefined,
  removed: string | undefined,
  version: string | undefined,
): boolean {
  if (removed === undefined) return false;
  const isGoneEarlier =
    version !== undefined && isRemovedIn(version, removed) && SEMVER.compare(version, removed) < 0;
  const end = isGoneEarlier ? version : removed;
  return end === NEXT || requirement?.range === undefined || !endsBelow(requirement.range, end);
}
