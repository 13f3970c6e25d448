import type { Versioning } from "./versioning.js";

export const DEFAULT_FORMAT = "{major}.{minor}.{patch}";
export const FORMAT_FIELD = /\{(major|minor|patch|version)\}/g;

/** The text that replaces a placeholder. */
export function stamp(format: string, version: string, versions: Versioning): string {
  const [major, minor, patch] = versions.numbers(version);
  const fields: Record<string, string | undefined> = { major, minor, patch, version };
  return format.replace(FORMAT_FIELD, (_field, name: string) => fields[name] ?? "0");
}
