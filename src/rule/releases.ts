import { comparePins } from "../versions/semver-pins.js";
import { keywordFinder } from "./keyword.js";
import type { Timeline } from "./model.js";
import { ascending, isStable, nextMinorAfter, stableOf } from "../versions/order.js";

/** The questions that the rule asks of a timeline. */
export interface Releases {
  readonly newest: string | undefined;
  readonly nextMinor: string;
  has(version: string): boolean;
  isAboveNewest(pin: string): boolean;
  /** False only when the release has notes and they lack every keyword. */
  mayCarry(version: string, keywords: readonly string[]): boolean;
  /** The releases whose notes carry a keyword, oldest first. */
  carrying(keywords: readonly string[]): string[];
}

export function releasesOf({ releases, packageVersion }: Timeline): Releases {
  const versions = ascending(releases.keys());
  const newest = versions.at(-1) ?? packageVersion;
  const prereleases = versions.filter((version) => !isStable(version));
  const finders = new Map<string, (keywords: readonly string[]) => boolean>();

  function ownNotesCarry(version: string, keywords: readonly string[]): boolean {
    const finder = finders.get(version) ?? keywordFinder(releases.get(version)?.() ?? "");
    finders.set(version, finder);
    return finder(keywords);
  }

  return {
    newest,
    nextMinor: nextMinorAfter(newest),
    has: (version) => releases.has(version),
    isAboveNewest: (pin) => comparePins(pin, newest ?? "0.0.0") > 0,
    mayCarry: (version, keywords) =>
      releases.get(version) === undefined ||
      ownNotesCarry(version, keywords) ||
      prereleases.some(
        (prerelease) => stableOf(prerelease) === version && ownNotesCarry(prerelease, keywords),
      ),
    carrying: (keywords) => versions.filter((version) => ownNotesCarry(version, keywords)),
  };
}
