import { SEMVER } from "../../versions/semver.js";

/** The version that a tag's whole name gives, under the config's pattern or the default. */
export function versionOfTag(name: string, pattern: string | undefined): string | undefined {
  const [prefix = "", suffix = ""] = pattern?.split("{version}") ?? [name.startsWith("v") ? "v" : ""];
  if (!name.startsWith(prefix) || !name.endsWith(suffix)) return undefined;
  const written = name.slice(prefix.length, name.length - suffix.length);
  return /^\d/.test(written) ? SEMVER.read(written) : undefined;
}
