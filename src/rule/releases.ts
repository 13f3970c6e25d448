import { NEXT } from "../versions/versioning.js";
import { keywordFinder } from "./keyword.js";
import type { Project } from "./model.js";

/** The questions that the rule asks of a timeline. */
export interface Releases {
  readonly newest: string | undefined;
  readonly nextMinor: string;
  has(version: string): boolean;
  isAboveNewest(pin: string): boolean;
  /** False only when the release has notes and they lack every keyword. */
  mayMention(version: string, keywords: readonly string[]): boolean;
  /** The releases whose notes carry a keyword, oldest first. */
  mentioning(keywords: readonly string[]): string[];
}

export function releasesOf({ timeline: { releases, packageVersion }, versions: order }: Project): Releases {
  const versions = order.ascending(releases.keys());
  const newest = versions.at(-1) ?? packageVersion;
  const prereleases = versions.filter((version) => !order.isStable(version));
  const finders = new Map<string, (keywords: readonly string[]) => boolean>();

  function ownNotesCarry(version: string, keywords: readonly string[]): boolean {
    const finder = finders.get(version) ?? keywordFinder(releases.get(version)?.() ?? "");
    finders.set(version, finder);
    return finder(keywords);
  }

  return {
    newest,
    nextMinor: order.nextMinor(newest) ?? NEXT,
    has: (version) => releases.has(version),
    isAboveNewest: (pin) => order.compare(pin, newest ?? "0.0.0") > 0,
    mayMention: (version, keywords) =>
      releases.get(version) === undefined ||
      ownNotesCarry(version, keywords) ||
      prereleases.some(
        (prerelease) => order.stableOf(prerelease) === version && ownNotesCarry(prerelease, keywords),
      ),
    mentioning: (keywords) => versions.filter((version) => ownNotesCarry(version, keywords)),
  };
}
