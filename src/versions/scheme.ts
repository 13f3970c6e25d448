export type Stage = "development" | "prerelease" | "stable";

/** What sets one way of numbering apart from the others. All of them order by the numbers first. */
export interface Scheme {
  readonly name: string;
  /** Returns undefined for a qualifier that the scheme does not have. */
  stageOf(qualifier: string): Stage | undefined;
  /** Orders two versions that have the same numbers, by their qualifiers. */
  compare(left: string, right: string): number;
  /** The numbers count builds, so the next one cannot be foreseen. */
  readonly countsBuilds?: boolean;
}
