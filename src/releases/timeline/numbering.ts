import { previewTest, withPreviews } from "../../versions/previews.js";
import type { Versioning } from "../../versions/versioning.js";
import type { TaggedRelease } from "./reached.js";

const RECENT = 3;

/** Takes the project's previews for prereleases. `globs` are the config's, and win over what the tags suggest. */
export async function knowingPreviews(
  versions: Versioning,
  tagged: readonly string[],
  globs: readonly string[] | undefined,
): Promise<Versioning> {
  if (globs !== undefined) {
    const { globTest } = await import("../../io/read/listing.js");
    // People write them as they do tags and series, such as v2.71.x.
    const plain = globs.map((glob) => glob.replace(/^(!?)v(?=\d)/i, "$1").replace(/\.x(?=\.|$)/gi, ".*"));
    return globs.length === 0 ? versions : withPreviews(versions, globTest(plain), tagged);
  }
  const numbersOf = (version: string): number[] => versions.numbers(version).map(Number);
  const isPreview = previewTest(versions.ascending(tagged).map(numbersOf));
  return isPreview ? withPreviews(versions, (version) => isPreview(numbersOf(version)), tagged) : versions;
}

/** 23.12.0 has no next minor where the recent minors were each tagged in about the year and month that they name. */
export function knowingMonths(
  versions: Versioning,
  tagged: readonly TaggedRelease[],
  timeOf: (commit: string) => number,
): Versioning {
  const minors: TaggedRelease[] = [];
  for (let at = tagged.length - 1; at >= 0 && minors.length < RECENT; at--) {
    const { version } = tagged[at]!;
    if (versions.isStable(version) && Number(versions.numbers(version)[2] ?? 0) === 0)
      minors.push(tagged[at]!);
  }
  const namesItsMonth = ({ version, commit }: TaggedRelease): boolean => {
    const [year = 0, month = 0] = versions.numbers(version).map(Number);
    const day = new Date(timeOf(commit) * 1000);
    const named = (year % 100) * 12 + month - 1;
    return month >= 1 && Math.abs(named - ((day.getUTCFullYear() % 100) * 12 + day.getUTCMonth())) <= 1;
  };
  return minors.length > 1 && minors.every(namesItsMonth)
    ? { ...versions, nextMinor: () => undefined }
    : versions;
}
