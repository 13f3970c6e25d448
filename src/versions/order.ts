import SemVer from "semver/classes/semver.js";

export function isStable(version: string): boolean {
  return !version.includes("-");
}

/** The stable version that a prerelease leads to. */
export function stableOf(version: string): string {
  return version.split("-", 1)[0] ?? version;
}

export function nextMinorAfter(version: string | undefined): string {
  return new SemVer(version ?? "0.0.0").inc("minor").version;
}

/** Parses each version once, where a plain sort would parse it at every comparison. */
export function ascending(versions: Iterable<string>): string[] {
  return Array.from(versions, (version) => new SemVer(version))
    .sort((left, right) => left.compareMain(right) || left.comparePre(right))
    .map(({ version }) => version);
}
