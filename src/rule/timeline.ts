import { NEXT, type Versioning } from "../versions/versioning.js";
import { keywordFinder } from "./keyword.js";

/** Takes the place of a commit id for what is not committed. */
export const WORK_TREE = "work tree";

export interface Release {
  readonly version: string;
  /** A commit id or `WORK_TREE`. Absent where git cannot show its tree. */
  readonly commit: string | undefined;
  /** Absent where no changelog lists it. */
  readonly notes: (() => string) | undefined;
  /** This branch lists it, has it in its history, or is where its release branch started. */
  readonly isReached: boolean;
  /** It has no tag and no notes, so it may never have gone out. */
  readonly isUnconfirmed: boolean;
}

/** How commits are related. Any of them may be `WORK_TREE`. */
export interface Ancestry {
  isAncestor(this: void, ancestor: string, descendant: string): boolean;
  /** Whether a release came before a commit on one line of development, rather than beside it as a backport. */
  leadsTo(this: void, earlier: Release, later: Pick<Release, "version" | "commit">): boolean;
  /** The newest commit that one shares with HEAD's history. */
  forkOf(this: void, commit: string): string | undefined;
  /** The tip of the default branch, where it is known. */
  readonly trunk: string | undefined;
}

export interface TimelineFacts extends Ancestry {
  readonly versions: Versioning;
  /** In ascending order, on every line. */
  readonly all: readonly Release[];
  /** The tags could not be read with confidence, so some releases may be missing. */
  readonly inDoubt: boolean;
  /** The changelog's name. Absent when the project keeps none. */
  readonly changelog: string | undefined;
  /** The version file's version, which counts as the newest before the first release. */
  readonly packageVersion: string | undefined;
  /** The release that the version file's development version leads to. */
  readonly development: string | undefined;
  /** The changelog's numbered sections that are no release yet. */
  readonly drafts: readonly string[];
  /** The numbers that name a branch, such as `[1, 4]` for `release/1.4`. */
  readonly branches: readonly (readonly number[])[];
  /** A version that has been bumped to or is being cut, and that is not a release yet. */
  readonly awaitingTag?: string | undefined;
  /** A release that the version file and the changelog both name, and that has no tag yet. */
  readonly untagged?: string | undefined;
}

/** What went out, and what comes next. Every kind of claim is judged against this. */
export class Timeline {
  readonly facts: TimelineFacts;
  readonly versions: Versioning;
  readonly all: readonly Release[];
  readonly stable: readonly Release[];
  /** Those whose trees git can show. Empty where it can prove nothing. */
  readonly readable: readonly Release[];
  /** The highest release that this branch has reached. */
  readonly newest: string | undefined;
  readonly #ranks: ReadonlyMap<string, number>;
  readonly #pendingPins: readonly string[];
  readonly #keywordFinders = new Map<string, (keywords: readonly string[]) => boolean>();
  #line: readonly Release[] | undefined;
  #stableLine: readonly Release[] | undefined;

  constructor(facts: TimelineFacts) {
    const { all, versions } = facts;
    this.facts = facts;
    this.versions = versions;
    this.all = all;
    this.stable = all.filter(({ version }) => versions.isStable(version));
    this.readable = all.filter(({ commit }) => commit !== undefined);
    this.#ranks = new Map(all.map(({ version }, rank) => [version, rank]));
    this.newest = all.findLast((one) => one.isReached && !one.isUnconfirmed)?.version ?? facts.packageVersion;
    // On an old line, a row may have come with the number that the main line expects.
    const topMinor = this.#isBehind ? versions.nextMinor(this.stable.at(-1)?.version) : undefined;
    this.#pendingPins = [facts.development, topMinor, versions.nextMinor(this.newest)].flatMap((version) =>
      version === undefined || this.has(version) ? [] : version,
    );
  }

  /** The same history with other facts. */
  with(changes: Partial<TimelineFacts>): Timeline {
    return new Timeline({ ...this.facts, ...changes });
  }

  release(version: string): Release | undefined {
    return this.all[this.#ranks.get(version) ?? -1];
  }

  has(version: string): boolean {
    return this.#ranks.has(version);
  }

  /** Whether a release went out that this branch has not reached. */
  isElsewhere(version: string): boolean {
    return this.release(version)?.isReached === false;
  }

  /** The releases that lead to the work tree, prereleases included, in ascending order. The others are backports or ahead. */
  get line(): readonly Release[] {
    if (this.#line !== undefined) return this.#line;
    const line: Release[] = [];
    let next: Pick<Release, "version" | "commit"> = { version: NEXT, commit: WORK_TREE };
    for (const release of this.all.toReversed()) {
      if (!release.isReached || !this.facts.leadsTo(release, next)) continue;
      line.push(release);
      if (release.commit !== undefined && this.versions.isStable(release.version)) next = release;
    }
    return (this.#line = line.reverse());
  }

  get stableLine(): readonly Release[] {
    return (this.#stableLine ??= this.line.filter(({ version }) => this.versions.isStable(version)));
  }

  get #isBehind(): boolean {
    const top = this.stable.findLast(({ isUnconfirmed }) => !isUnconfirmed);
    return top !== undefined && this.isAboveNewest(top.version);
  }

  /** Whether the next release from here is a maintenance release, as far as git shows. */
  get isMaintenance(): boolean {
    const { trunk, isAncestor } = this.facts;
    if (trunk !== undefined && isAncestor(trunk, WORK_TREE)) return false;
    const own = this.release(this.newest ?? "")?.commit;
    const hasOwnRelease = own !== undefined && own !== WORK_TREE && isAncestor(own, WORK_TREE);
    return this.#isBehind || (hasOwnRelease && trunk !== undefined && !isAncestor(own, trunk));
  }

  #isAhead(version: string): boolean {
    const last = this.stable.findLast(({ isReached }) => isReached)?.version;
    return !this.has(version) && (last === undefined || this.versions.compare(version, last) > 0);
  }

  /** The releases still to come that the changelog has a section for. */
  get drafted(): readonly string[] {
    return this.facts.drafts.filter((version) => this.#isAhead(version));
  }

  /** The coming release, where the project has named it. */
  get declared(): string | undefined {
    const { awaitingTag, development, packageVersion } = this.facts;
    if (awaitingTag !== undefined) return this.versions.stableOf(awaitingTag);
    const [draft, other] = this.drafted;
    return [development, packageVersion, this.newest, other === undefined ? draft : undefined]
      .flatMap((version) => (version === undefined ? [] : this.versions.stableOf(version)))
      .find((version) => this.#isAhead(version));
  }

  /** The release that will ship what is merged now. Returns undefined where that would be a guess. */
  get coming(): string | undefined {
    const next =
      this.isMaintenance || this.drafted.length > 1 ? undefined : this.versions.nextMinor(this.newest);
    return this.declared ?? (next === undefined || this.has(next) ? undefined : next);
  }

  /** What a pin that has not shipped should say: the next minor, or `next` where there is none. */
  get nextMinor(): string {
    return this.#pendingPins[0] ?? NEXT;
  }

  isPending(pin: string): boolean {
    return pin === NEXT || pin === this.facts.awaitingTag || this.#pendingPins.includes(pin);
  }

  isAboveNewest(pin: string): boolean {
    return this.newest === undefined || this.versions.compare(pin, this.newest) > 0;
  }

  /** Whether a stable release above a version went out, on any line. */
  isBelowStable(version: string): boolean {
    const top = this.stable.findLast(({ isUnconfirmed }) => !isUnconfirmed);
    return top !== undefined && this.versions.compare(top.version, version) > 0;
  }

  /** False only when the release has notes and they lack every keyword. A prerelease's notes count for its release. */
  mayMention(version: string, keywords: readonly string[]): boolean {
    const { versions } = this;
    const release = this.release(version);
    if (release?.notes === undefined || this.#mentions(release, keywords)) return true;
    return this.all.some(
      (other) =>
        !versions.isStable(other.version) &&
        versions.stableOf(other.version) === version &&
        this.#mentions(other, keywords),
    );
  }

  /** The releases whose notes contain a keyword, oldest first. */
  mentioning(keywords: readonly string[]): string[] {
    return this.all.flatMap(({ version, notes }) =>
      keywords.length > 0 && notes !== undefined && keywordFinder(notes())(keywords) ? version : [],
    );
  }

  #mentions({ version, notes }: Release, keywords: readonly string[]): boolean {
    const finder = this.#keywordFinders.get(version) ?? keywordFinder(notes?.() ?? "");
    this.#keywordFinders.set(version, finder);
    return finder(keywords);
  }
}
