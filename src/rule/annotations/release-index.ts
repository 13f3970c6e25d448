import { oncePer } from "../../collections/once-per.js";
import { arrivalIn, type Arrival, type Presence } from "../presence.js";
import { WORK_TREE, type Release, type Timeline } from "../timeline.js";
import { compareNumbers, followsDirectly, isInSeries, type Numbers } from "./numbers.js";
import type { VersionValue } from "./statement.js";

/** Where an annotation's number stands among the releases. */
export interface Position {
  /** The releases that it means, on any line, in ascending order. */
  readonly named: readonly Release[];
  /** The stable releases of this line on either side of those. */
  readonly lower: Release | undefined;
  readonly upper: Release | undefined;
  /** A release or a prerelease has its number. */
  readonly isKnown: boolean;
  /** No stable release has its number, and it is above those of this line. */
  readonly isAhead: boolean;
}

/** When a thing came. `first` is a prerelease only while no stable release has followed. */
export interface Dating extends Arrival {
  /** The stable version that it belongs to, or will. Absent where that would be a guess. */
  readonly version: string | undefined;
}

/** Looks the timeline's releases up by an annotation's number, which means a series: `1.4` is any 1.4.x. */
export class ReleaseIndex {
  /** Without a release that is only in the work tree. To an annotation, that is the coming one. */
  readonly timeline: Timeline;
  /** The version that the work tree is about to be tagged as. */
  readonly tagging: string | undefined;
  /** The prereleases of this line since its last stable release. */
  readonly previews: readonly Release[];
  readonly #numbers = new Map<string, Numbers>();
  readonly #positions = new Map<string, Position>();
  readonly #datings = oncePer((presence: Presence) => this.#date(presence));

  static readonly of = oncePer((timeline: Timeline) => new ReleaseIndex(timeline));

  private constructor(whole: Timeline) {
    this.tagging = whole.all.find(({ commit }) => commit === WORK_TREE)?.version;
    const all = whole.all.filter(({ commit }) => commit !== WORK_TREE);
    this.timeline = this.tagging === undefined ? whole : whole.with({ all, awaitingTag: this.tagging });
    const { line, versions } = this.timeline;
    this.previews = line.slice(line.findLastIndex(({ version }) => versions.isStable(version)) + 1);
  }

  /** The stable releases that lead to the work tree. */
  get line(): readonly Release[] {
    return this.timeline.stableLine;
  }

  numbers(version: string): Numbers {
    const numbers = this.#numbers.get(version) ?? this.timeline.versions.numbers(version).map(Number);
    this.#numbers.set(version, numbers);
    return numbers;
  }

  means({ numbers }: Pick<VersionValue, "numbers">, version: string | undefined): boolean {
    return version !== undefined && isInSeries(numbers, this.numbers(version));
  }

  date(presence: Presence): Dating {
    return this.#datings(presence);
  }

  #date(presence: Presence): Dating {
    const { versions, coming } = this.timeline;
    const stable = arrivalIn(this.line, presence);
    const first = stable.first ?? arrivalIn(this.previews, presence).first;
    const version = first === undefined ? coming : versions.stableOf(first.version);
    return { ...stable, first, version: stable.unread.length === 0 ? version : undefined };
  }

  position(value: VersionValue): Position {
    const position = this.#positions.get(value.text) ?? this.#locate(value);
    this.#positions.set(value.text, position);
    return position;
  }

  #locate(value: VersionValue): Position {
    const { all, versions } = this.timeline;
    const inSeries = all.filter(({ version }) => this.means(value, version));
    const stable = inSeries.filter(({ version }) => versions.isStable(version));
    const exact = this.timeline.release(versions.read(value.text) ?? "");
    const isBelow = ({ version }: Release): boolean =>
      compareNumbers(this.numbers(version), value.numbers) < 0;
    const upper = this.line.find((release) => !isBelow(release) && !stable.includes(release));
    return {
      named: value.hasSuffix || stable.length === 0 ? (exact ? [exact] : []) : stable,
      lower: this.line.findLast(isBelow),
      upper,
      isKnown: inSeries.length > 0,
      isAhead: stable.length === 0 && upper === undefined,
    };
  }

  /** Whether a value names the coming release, or one that could take its place, on this line or a maintained one. */
  canComeNext(value: VersionValue): boolean {
    const { declared, coming, newest, stable, versions } = this.timeline;
    if (this.means(value, declared)) return true;
    // A release that is bumped and listed can still gain features until it is tagged.
    const { untagged } = this.timeline.facts;
    const out = stable.filter(({ version }) => this.means(value, version));
    const isDrafted = this.timeline.drafted.some((version) => this.means(value, version));
    // A listed patch reopens its series only where no other release is known to be the coming one.
    if (declared === undefined && (isDrafted || this.means(value, untagged))) return true;
    if (out.length > 0) return out.every(({ version }) => version === untagged);
    if (isDrafted) return true;
    const last = this.line.at(-1)?.version;
    if (last === undefined && newest === undefined) return followsDirectly([], value.numbers);
    // Dates and build numbers have no successor that could be named.
    if (versions.nextMinor(last ?? newest) === undefined) return this.position(value).isAhead;
    const follows = (version: string | undefined): boolean =>
      version !== undefined && followsDirectly(this.numbers(version), value.numbers);
    return (
      this.means(value, coming) ||
      this.means(value, newest) ||
      [last, newest, stable.at(-1)?.version].some(follows) ||
      this.#opensMajorAsUsual(value) ||
      this.#skipsOddMinorAsUsual(value) ||
      this.#continuesMaintainedLine(value)
    );
  }

  /** Where the major is the year, each one starts at its first minor, as in 25.1.0. */
  #opensMajorAsUsual({ numbers: [major = 0, ...rest] }: VersionValue): boolean {
    const [current = 0] = this.numbers(this.line.at(-1)?.version ?? "0");
    const opener = this.line.find(({ version }) => this.numbers(version)[0] === current);
    return (
      major === current + 1 &&
      opener !== this.line[0] &&
      this.means({ numbers: [current, ...rest] }, opener?.version)
    );
  }

  /** A young project in GNOME's custom has too few tags to show its previews, but it went from 1.0 to 1.2 with no 1.1.0. */
  #skipsOddMinorAsUsual({ numbers }: VersionValue): boolean {
    const [major = 0, minor = 0] = this.numbers(this.line.at(-1)?.version ?? "0");
    const { all } = this.timeline;
    const odd = [major, minor - 1, 0];
    return (
      minor > 0 &&
      minor % 2 === 0 &&
      compareNumbers(numbers, [major, minor + 2]) === 0 &&
      all.some(({ version }) => compareNumbers(this.numbers(version), odd) < 0) &&
      !all.some(({ version }) => this.means({ numbers: odd }, version))
    );
  }

  #continuesMaintainedLine({ numbers }: VersionValue): boolean {
    const { stable, facts } = this.timeline;
    const previous = stable.findLast(({ version }) => followsDirectly(this.numbers(version), numbers));
    const series = numbers.slice(
      0,
      numbers.findLastIndex((part) => part !== 0),
    );
    if (previous === undefined || series.length === 0) return false;
    const isInLine = ({ version }: Release): boolean => this.means({ numbers: series }, version);
    return (
      stable.some((release) => isInLine(release) && !this.line.includes(release)) ||
      facts.branches.some((branch) => branch.length <= series.length && isInSeries(branch, series))
    );
  }
}
