type OneOrMore = string | readonly string[];

/** What shows a feature in a tagged tree. Any file with any text will do. */
export interface Evidence {
  readonly file: OneOrMore;
  readonly text?: OneOrMore;
}

type WhenValue = string | number | boolean | null;

/** How to see that a bundle uses a feature. `files` are globs under the manifest's folder. */
export type Detect =
  | {
      readonly files: OneOrMore;
      readonly keys: OneOrMore;
      readonly values: OneOrMore;
      /** A use counts only where its mapping has each key with one of its values, at any depth. `null` is no key. */
      readonly when?: Readonly<Record<string, WhenValue | readonly WhenValue[]>>;
      /** A regular expression for lines that are not YAML. */
      readonly skipLines?: string;
    }
  | { readonly files: OneOrMore; readonly pattern: string };

interface FloorBase {
  /** The first release that has the feature, or `"next"`. */
  readonly since: string;
  /** The first release on each older line that has the feature. */
  readonly backports?: readonly string[];
  /** The release that deprecated the feature, or `"next"`. */
  readonly deprecated?: string;
  /** The first release without the feature, or `"next"`. */
  readonly removed?: string;
  /** The release by which the feature is promised to be removed. */
  readonly removeBy?: string;
  /** Files that must contain a copy of the pin, beside a `floor:NAME` marker. */
  readonly mirrors?: OneOrMore;
  /** Why a merged feature is not released yet. Cuts leave a held floor alone. */
  readonly hold?: string;
  readonly evidence?: Evidence;
  readonly detect?: Detect;
}

interface KeywordFloor extends FloorBase {
  /** A word or phrase that the release's notes must contain. Any one of a list will do. */
  readonly keyword: OneOrMore;
  readonly exempt?: never;
}

interface ExemptFloor extends FloorBase {
  /** Why this floor has no keyword. */
  readonly exempt: string;
  readonly keyword?: never;
}

export type Floor = KeywordFloor | ExemptFloor;

export type Floors = Readonly<Record<string, Floor>>;

export interface RequiredFloor<Name extends string = string> {
  readonly since: string;
  readonly floor: Name;
}
