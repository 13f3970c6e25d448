import { NEXT } from "../versions/versioning.js";
import { keywordFinder } from "./keyword.js";
import type { Project } from "./model.js";

export interface Release {
  readonly version: string;
  /** Its place among all the releases, in ascending order. */
  readonly rank: number;
  /** Absent where its tree was not read. */
  readonly commit: string | undefined;
  /** Its place among the project's `commits`, or -1. */
  readonly column: number;
}

/** The questions that the rule asks of a timeline. */
export interface Releases {
  /** In ascending order, on every line. */
  readonly all: readonly Release[];
  readonly stable: readonly Release[];
  /** The highest release that this branch has reached. */
  readonly newest: string | undefined;
  /** What a pin that has not shipped should say: the next minor, or `next` where there is none. */
  readonly nextMinor: string;
  has(version: string): boolean;
  /** The rank of the lowest release at or above a pin. */
  rankFrom(pin: string): number;
  isPending(pin: string): boolean;
  isAboveNewest(pin: string): boolean;
  /** False only when the release has notes and they lack every keyword. */
  mayMention(version: string, keywords: readonly string[]): boolean;
  /** The releases whose notes contain a keyword, oldest first. */
  mentioning(keywords: readonly string[]): string[];
}

export function releasesOf({
  timeline,
  versions,
  commits,
}: Pick<Project, "timeline" | "versions" | "commits">): Releases {
  const { releases, elsewhere, packageVersion, development, awaitingTag } = timeline;
  const columns = new Map(commits.map(({ version }, column) => [version, column]));
  const all = versions.ascending(releases.keys()).map((version, rank): Release => {
    const column = columns.get(version) ?? -1;
    return { version, rank, column, commit: commits[column]?.commit };
  });
  const stable = all.filter(({ version }) => versions.isStable(version));
  const prereleases = all.filter(({ version }) => !versions.isStable(version));
  const newest = all.findLast(({ version }) => !elsewhere.has(version))?.version ?? packageVersion;
  const [ownMinor, topMinor] = [newest, stable.at(-1)?.version].map((version) => versions.nextMinor(version));
  // On an old line, a row may have come with the number that the main line expects.
  const isBehind = newest !== undefined && versions.compare(stable.at(-1)?.version ?? newest, newest) > 0;
  const coming = [development, isBehind ? topMinor : undefined, ownMinor].filter(
    (version) => version !== undefined && !releases.has(version),
  );
  const finders = new Map<string, (keywords: readonly string[]) => boolean>();

  function ownNotesMention(version: string, keywords: readonly string[]): boolean {
    const finder = finders.get(version) ?? keywordFinder(releases.get(version)?.() ?? "");
    finders.set(version, finder);
    return finder(keywords);
  }

  return {
    all,
    stable,
    newest,
    nextMinor: coming[0] ?? NEXT,
    has: (version) => releases.has(version),
    rankFrom(pin) {
      let [low, high] = [0, all.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (versions.compare(all[middle]?.version ?? pin, pin) < 0) low = middle + 1;
        else high = middle;
      }
      return low;
    },
    isPending: (pin) => pin === NEXT || pin === awaitingTag || coming.includes(pin),
    isAboveNewest: (pin) => newest === undefined || versions.compare(pin, newest) > 0,
    mayMention: (version, keywords) =>
      releases.get(version) === undefined ||
      ownNotesMention(version, keywords) ||
      prereleases.some(
        (prerelease) =>
          versions.stableOf(prerelease.version) === version && ownNotesMention(prerelease.version, keywords),
      ),
    mentioning: (keywords) =>
      all.flatMap(({ version }) => {
        const notes = keywords.length > 0 ? releases.get(version)?.() : undefined;
        return notes !== undefined && keywordFinder(notes)(keywords) ? version : [];
      }),
  };
}
