import { SEMVER } from "../../versions/semver.js";

export interface VersionTag {
  readonly name: string;
  readonly commit: string;
}

/** The version that a tag's whole name gives, under the config's pattern or the default. */
export function versionOfTag(name: string, pattern: string | undefined): string | undefined {
  const [prefix = "", suffix = ""] = pattern?.split("{version}") ?? [name.startsWith("v") ? "v" : ""];
  if (!name.startsWith(prefix) || !name.endsWith(suffix)) return undefined;
  const written = name.slice(prefix.length, name.length - suffix.length);
  return /^\d/.test(written) ? SEMVER.read(written) : undefined;
}

export function versionTags(
  tags: ReadonlyMap<string, string>,
  pattern: string | undefined,
): Map<string, VersionTag> {
  const byVersion = new Map<string, VersionTag>();
  for (const [name, commit] of tags) {
    const version = versionOfTag(name, pattern);
    if (version === undefined) continue;
    // v1.5 beside v1.5.0 is a tag that moves on with each patch.
    const isShorter = !name.includes(version) && byVersion.has(version);
    if (!isShorter) byVersion.set(version, { name, commit });
  }
  return byVersion;
}
