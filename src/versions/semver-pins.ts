import compare from "semver/functions/compare.js";
import valid from "semver/functions/valid.js";

export const NEXT = "next";

/** Reads `v1.5.0` and `1.5` as `1.5.0`. Anything else that is not semver is no version. */
export function readVersion(text: string): string | undefined {
  const bare = text.trim().replace(/^v(?=\d)/i, "");
  return valid(/^\d+\.\d+$/.test(bare) ? `${bare}.0` : bare) ?? undefined;
}

export function readPin(text: string): string | undefined {
  return text.trim().toLowerCase() === NEXT ? NEXT : readVersion(text);
}

/** Orders pins, with `next` above every version. */
export function comparePins(left: string, right: string): number {
  if (left === NEXT || right === NEXT) return Number(left === NEXT) - Number(right === NEXT);
  return compare(left, right);
}

export interface RequiredFloor<Name extends string = string> {
  readonly since: string;
  readonly floor: Name;
}

/** The floor that a user of all these features must declare. The gate and the tooling both ask here. */
export function highestFloor<Used extends { readonly since: string }>(
  used: Iterable<Used>,
): Used | undefined {
  let highest: Used | undefined;
  for (const floor of used) {
    if (highest === undefined || comparePins(floor.since, highest.since) > 0) highest = floor;
  }
  return highest;
}

/** Whether a declared floor opts in to a feature. No declaration opts in to nothing. */
export function reaches(declared: string | undefined, since: string): boolean {
  return declared !== undefined && comparePins(declared, since) >= 0;
}
