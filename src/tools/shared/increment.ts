import inc from "semver/functions/inc.js";

/** Highest first, as conventional-changelog numbers its levels. */
export const INCREMENTS = ["major", "minor", "patch"] as const;

export type Increment = (typeof INCREMENTS)[number];

export function highestIncrement(increments: readonly unknown[]): Increment | undefined {
  return INCREMENTS.find((increment) => increments.includes(increment));
}

/** The release tools count in semver, whatever the project's scheme. Returns undefined for anything else. */
export function incremented(version: string, increment: string, prereleaseId?: string): string | undefined {
  return inc(version, increment as Increment, undefined, prereleaseId) ?? undefined;
}
