import type { Versioning } from "../../versions/versioning.js";
import type { VersionValue } from "./statement.js";
import { compareNumbers, followsDirectly, isInSeries, type Numbers } from "./numbers.js";

export interface LineFacts {
  readonly versions: Versioning;
  /** False for a prerelease, and for a snapshot that only its number marks as one. */
  isFinal(version: string): boolean;
  /** In ascending order, with prereleases and backports. */
  readonly tagged: readonly string[];
  /** The one of those that has no tag, and is read from the commit that bumped to it. */
  readonly untagged?: string | undefined;
  /** The stable releases that are not backports, in ascending order. Only these can show an annotation wrong. */
  readonly main: readonly string[];
  /** What the changelog lists, the coming release aside. */
  readonly listed: readonly string[];
  /** What it says of each. */
  readonly notes?: ReadonlyMap<string, () => string>;
  /** The distinct numbers that the annotations give. */
  readonly cited?: readonly Numbers[];
  /** The numbers of other tags, which may be releases under a name that was not recognised. */
  readonly strayTags?: readonly Numbers[];
  /** The number of the coming release, where the project has declared it. */
  readonly declared: string | undefined;
  /** The highest release in HEAD's history or in the changelog. */
  readonly newest: string | undefined;
}

/** Where a value stands among the releases. */
export interface Position {
  /** The tagged releases that it means, in ascending order. */
  readonly named: readonly string[];
  /** The main releases on either side of those. */
  readonly lower: string | undefined;
  readonly upper: string | undefined;
  /** A tag, a prerelease's tag or the changelog has its number. */
  readonly isKnown: boolean;
  /** No release has its number, and it is above the newest. */
  readonly isAhead: boolean;
}

/** The questions that annotations ask about a project's releases. */
export class ReleaseLine {
  readonly facts: LineFacts;
  readonly #numbers = new Map<string, Numbers>();
  readonly #positions = new Map<string, Position>();
  readonly #words = new Map<string, ReadonlySet<string>>();
  readonly #mainPlaces: ReadonlyMap<string, number>;
  readonly #untagged: readonly string[];

  constructor(facts: LineFacts) {
    this.facts = facts;
    this.#mainPlaces = new Map(facts.main.map((version, place) => [version, place]));
    const tagged = new Set(facts.tagged);
    this.#untagged = facts.listed.filter((version) => !tagged.has(version) && facts.isFinal(version));
  }

  numbers(version: string): Numbers {
    const numbers = this.#numbers.get(version) ?? this.facts.versions.numbers(version).map(Number);
    this.#numbers.set(version, numbers);
    return numbers;
  }

  isMain(version: string): boolean {
    return this.#mainPlaces.has(version);
  }

  /** The release before one, on its own line. Without a version, the one before the coming release. */
  before(version: string | undefined): string | undefined {
    const { main, tagged, versions } = this.facts;
    const place = version === undefined ? main.length : this.#mainPlaces.get(version);
    if (place !== undefined) return main[place - 1];
    const isStable = versions.isStable(version ?? "");
    return tagged
      .slice(0, tagged.indexOf(version ?? ""))
      .findLast((tag) => !isStable || versions.isStable(tag));
  }

  /** Whether a release with no tag may lie just below this one, and be the true first. */
  followsGap(version: string | undefined): boolean {
    const { versions } = this.facts;
    const previous = this.before(version);
    if (previous !== undefined && version !== undefined && this.#skipsReleases(previous, version))
      return true;
    return this.#untagged.some(
      (listed) =>
        (previous === undefined || versions.compare(listed, previous) > 0) &&
        (version === undefined || versions.compare(listed, version) < 0),
    );
  }

  /** Whether the tags jump over numbers, and the changelog or the annotations suggest that those were used. */
  #skipsReleases(previous: string, version: string): boolean {
    const { cited = [], listed, tagged, versions } = this.facts;
    const [from, to] = [this.numbers(previous), this.numbers(version)];
    if (followsDirectly(from, to) || (listed.includes(previous) && listed.includes(version))) return false;
    const isUntagged = (numbers: Numbers): boolean =>
      compareNumbers(from, numbers) < 0 &&
      compareNumbers(numbers, to) < 0 &&
      !tagged.some((tag) => isInSeries(numbers, this.numbers(tag)));
    // A changelog that does not reach back to the last tag cannot say that nothing went out in between.
    const next = listed.includes(version) ? versions.nextMinor(previous) : undefined;
    return (
      (next !== undefined && this.facts.isFinal(next) && isUntagged(this.numbers(next))) ||
      cited.some(isUntagged)
    );
  }

  /** The newest release, or else the highest main one. */
  get top(): string | undefined {
    return this.facts.newest ?? this.facts.main.at(-1);
  }

  /** The declared version, or else the next minor, which is as good a guess as a pending floor makes. */
  get coming(): string | undefined {
    const { declared, newest, main, versions } = this.facts;
    if (declared !== undefined) return declared;
    const highest = main.at(-1);
    const isOnTop = newest !== undefined && (highest === undefined || versions.compare(newest, highest) >= 0);
    const next = isOnTop ? versions.nextMinor(newest) : undefined;
    return next !== undefined && this.facts.isFinal(next) ? next : undefined;
  }

  /** Whether a value names the declared version, or a release that could come next. */
  isLikelyNext({ numbers }: VersionValue, after = this.facts.main.at(-1)): boolean {
    const { declared, newest, tagged } = this.facts;
    if (declared !== undefined && isInSeries(numbers, this.numbers(declared))) return true;
    const skipped = newest === undefined ? undefined : this.facts.versions.nextMinor(newest);
    if (
      skipped !== undefined &&
      !this.facts.isFinal(skipped) &&
      followsDirectly(this.numbers(skipped), numbers)
    )
      return true;
    if (newest === undefined && tagged.length === 0) return followsDirectly([], numbers);
    return [newest, after, tagged.at(-1)].some(
      (version) => version !== undefined && followsDirectly(this.numbers(version), numbers),
    );
  }

  /** Whether the changelog has a stable release that a value means. */
  isListed({ numbers }: VersionValue): boolean {
    const { listed, versions } = this.facts;
    return listed.some((version) => versions.isStable(version) && isInSeries(numbers, this.numbers(version)));
  }

  /** Whether a value is beyond even the next major. */
  isMajorsAhead({ numbers: [major = 0] }: VersionValue): boolean {
    const { top } = this;
    return top !== undefined && major > (this.numbers(top)[0] ?? 0) + 1;
  }

  /** Whether a release's notes have a name as a whole word. */
  announces(version: string, name: string): boolean {
    const words =
      this.#words.get(version) ??
      new Set(
        this.facts.notes
          ?.get(version)?.()
          .match(/[\p{L}\d_$]+(?:-[\p{L}\d_]+)*/gu),
      );
    this.#words.set(version, words);
    return words.has(name);
  }

  position(value: VersionValue): Position {
    const position = this.#positions.get(value.text) ?? this.#locate(value);
    this.#positions.set(value.text, position);
    return position;
  }

  #locate({ numbers, text, hasSuffix }: VersionValue): Position {
    const { tagged, main, listed, versions } = this.facts;
    const inSeries = (version: string): boolean => isInSeries(numbers, this.numbers(version));
    const exact = hasSuffix ? versions.read(text) : undefined;
    const isKnown = tagged.some(inSeries) || listed.some(inSeries);
    const isBelow = (version: string): boolean => compareNumbers(this.numbers(version), numbers) < 0;
    const { top } = this;
    return {
      named: tagged.filter((tag) => (hasSuffix ? tag === exact : inSeries(tag) && versions.isStable(tag))),
      lower: main.findLast(isBelow),
      upper: main.find((version) => !isBelow(version) && !inSeries(version)),
      isKnown,
      isAhead: !isKnown && (top === undefined || isBelow(top)),
    };
  }
}

/** `1.5` for `1.5.2`. */
export function minorOf(value: VersionValue): VersionValue {
  const numbers = value.numbers.slice(0, 2);
  return { ...value, numbers, text: numbers.join("."), hasSuffix: false };
}
