import { NEXT, type Versioning } from "./versioning.js";

/** The releases that a floor promises: all from `since` on, and each backport's own line. */
export interface Coverage {
  readonly since: string;
  readonly backports: readonly string[];
}

/** Whether two versions agree in their first `depth` numbers. */
export function shareNumbers(left: string, right: string, depth: number, versions: Versioning): boolean {
  const [ours, theirs] = [versions.numbers(left), versions.numbers(right)];
  for (let at = 0; at < depth; at++) if (Number(ours[at] ?? 0) !== Number(theirs[at] ?? 0)) return false;
  return true;
}

/** How many leading numbers name a backport's line: 1 for `1.5.0`, 2 for `1.5.2`, and 3 for `1.5.2.1`. */
export function lineDepth(backport: string, versions: Versioning): number {
  return Math.max(
    1,
    versions.numbers(backport).findLastIndex((part) => Number(part) !== 0),
  );
}

/** A backport `x.y.0` covers the rest of its major, and a patch backport the rest of its minor. */
export function backportCovers(backport: string, version: string, versions: Versioning): boolean {
  return (
    version !== NEXT &&
    versions.compare(version, backport) >= 0 &&
    shareNumbers(backport, version, lineDepth(backport, versions), versions)
  );
}

export function covers({ since, backports }: Coverage, version: string, versions: Versioning): boolean {
  return (
    versions.compare(version, since) >= 0 ||
    backports.some((backport) => backportCovers(backport, version, versions))
  );
}

/** The first release with the feature on the line of `version`: a backport, or else `since`. */
export function pinOnLine(floor: Coverage, version: string | undefined, versions: Versioning): string {
  if (version === undefined || versions.compare(version, floor.since) >= 0) return floor.since;
  return floor.backports.find((backport) => backportCovers(backport, version, versions)) ?? floor.since;
}

/** The floor with the highest pin, which a user of all these features must declare. */
export function highestFloor<Used extends { readonly since: string }>(
  used: Iterable<Used>,
  versions: Versioning,
): Used | undefined {
  let highest: Used | undefined;
  for (const floor of used) {
    if (highest === undefined || versions.compare(floor.since, highest.since) > 0) highest = floor;
  }
  return highest;
}
