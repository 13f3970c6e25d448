/** The pin of a floor that no release has shipped yet. */
export const NEXT = "next";

/**
 * How one project numbers its releases. A version is a string in the project's own spelling, as `read` returns it, so
 * equal versions are equal strings and can be map keys.
 */
export interface Versioning {
  /** The scheme's name, for messages. */
  readonly name: string;
  /** Returns undefined for text that is not a version. */
  read(text: string): string | undefined;
  /** Also takes `next`, which is above every version. */
  compare(left: string, right: string): number;
  ascending(versions: Iterable<string>): string[];
  isStable(version: string): boolean;
  /** Whether it marks the work between releases, as `2.0-SNAPSHOT` does. Such a version is not stable, nor a release. */
  isDevelopment(version: string): boolean;
  /** The stable version that a prerelease leads to. */
  stableOf(version: string): string;
  /** The numeric parts as written: `23.01.0rc1` has "23", "01" and "0". */
  numbers(version: string): readonly string[];
  /** Returns undefined where the scheme has no next minor, as with dates and build numbers. */
  nextMinor(after: string | undefined): string | undefined;
}

export function readPin(text: string, versions: Pick<Versioning, "read">): string | undefined {
  return text.trim().toLowerCase() === NEXT ? NEXT : versions.read(text);
}
