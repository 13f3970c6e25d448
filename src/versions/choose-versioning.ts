import { FINAL_QUALIFIER, isDate, type Parts } from "./parts.js";
import type { Scheme } from "./scheme.js";
import { SEMVER } from "./semver.js";
import type { Versioning } from "./versioning.js";

const SCHEMES = {
  numeric: async () => (await import("./schemes/numeric.js")).NUMERIC,
  maven: async () => (await import("./schemes/maven.js")).MAVEN,
  jenkins: async () => (await import("./schemes/jenkins.js")).JENKINS,
  pep440: async () => (await import("./schemes/pep440.js")).PEP_440,
  rubygems: async () => (await import("./schemes/rubygems.js")).RUBYGEMS,
} satisfies Record<string, () => Promise<Scheme>>;

export type SchemeName = keyof typeof SCHEMES | "semver";

/** Tried in this order after the ecosystem's own. RubyGems is left out: it takes any word for a prerelease. */
const FALLBACKS: readonly SchemeName[] = ["semver", "numeric", "maven", "jenkins", "pep440"];

export interface VersionEvidence {
  /** The scheme of the project's package manager, if it has one. */
  readonly ecosystem: SchemeName | undefined;
  /** In ascending order, as `listed` is. */
  readonly tagged: readonly Parts[];
  /** The version file's version. */
  readonly stated: Parts | undefined;
  /** A sample of the changelog's versions. */
  readonly listed: readonly Parts[];
  allListed(): Parts[];
}

/** How many of the highest versions a scheme has to read. Older ones may follow a scheme that was given up. */
const RECENT = 10;

/** Composer's `2.4.6-p1` is a stable release above 2.4.6, which semver would take for a prerelease. */
const PATCH_LEVEL = /^-(?:p|pl|patch)\.?\d+$/i;

/** The first scheme that reads all of the project's recent versions, or else the one that reads most. */
export async function chooseVersioning(evidence: VersionEvidence): Promise<Versioning> {
  const { ecosystem, tagged, listed } = evidence;
  const stated = evidence.stated === undefined ? [] : [evidence.stated];
  const released = tagged.length > 0 ? tagged : listed;
  // The release being cut has no tag yet, and may be the first with a fourth number.
  const coming = listed
    .slice(-1)
    .filter(({ text, qualifier }) => SEMVER.read(text) === undefined || PATCH_LEVEL.test(qualifier));
  const recent = [...released.slice(-RECENT), ...stated, ...coming];
  const names = new Set([ecosystem ?? "semver", ...FALLBACKS]);
  let best: { scheme: Scheme | undefined; misses: number } = { scheme: undefined, misses: Infinity };
  for (const name of names) {
    const scheme = name === "semver" ? undefined : await SCHEMES[name]();
    const misses =
      scheme === undefined
        ? semverMisses(recent, released, ecosystem === "semver")
        : recent.filter(({ qualifier }) => scheme.stageOf(qualifier) === undefined).length;
    if (misses < best.misses) best = { scheme, misses };
    if (misses === 0) break;
  }
  if (best.scheme === undefined)
    return recent.some(isDate) ? { ...SEMVER, name: "calendar", nextMinor: () => undefined } : SEMVER;
  const { spelledVersioning } = await import("./spelled.js");
  return spelledVersioning(best.scheme, [...tagged, ...stated, ...evidence.allListed()]);
}

/** npm and Cargo demand semver, so there `v1.5` is short for 1.5.0. Elsewhere it is how the project spells it. */
function semverMisses(recent: readonly Parts[], all: readonly Parts[], isDemanded: boolean): number {
  const marksStable = (qualifier: string): boolean =>
    FINAL_QUALIFIER.test(qualifier) || (!isDemanded && PATCH_LEVEL.test(qualifier));
  const isSemver = ({ text, qualifier }: Parts): boolean =>
    !marksStable(qualifier) && (isDemanded ? SEMVER.read(text) !== undefined : SEMVER.read(text) === text);
  const misses = recent.filter((parts) => !isSemver(parts));
  // Only semver takes `1.5.0-1` for a prerelease, which outweighs any old release that it cannot read.
  const older = recent.some(({ qualifier }) => /^-\d/.test(qualifier)) ? [] : all;
  const lost = older.filter(({ text, qualifier }) =>
    qualifier === "" ? SEMVER.read(text) === undefined : marksStable(qualifier),
  );
  // One odd tag does not take an npm or Cargo package off semver.
  if (isDemanded && misses.length <= 2 && misses.every(({ qualifier }) => qualifier !== ""))
    return Number(lost.length > 1);
  // From October to December, dates do not show that January will be 23.01.0.
  const mayGetPadded = recent.length > 0 && recent.every(({ text }) => /^(?:20)?[23]\d\.1[0-2]\./.test(text));
  return misses.length + Number(lost.length > 0 || mayGetPadded);
}
