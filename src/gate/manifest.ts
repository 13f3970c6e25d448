import { readRequirement, type Requirement } from "./requirement.js";

export const INVALID = Symbol("invalid");

/** The keys that lead to a manifest's requirement. A path that leads nowhere would admit every bundle. */
export function requirementPath(engine: string, path: unknown = ["requires", engine]): readonly string[] {
  const keys = typeof path === "string" && !path.includes(".") ? [path] : path;
  if (Array.isArray(keys) && keys.length > 0 && keys.every((key) => typeof key === "string")) return keys;
  throw new TypeError(
    `The gate needs the engine's name, or a path that is a list of keys such as ["requires", "acme"].`,
  );
}

export function requirementAt(
  manifest: unknown,
  path: readonly string[],
): Requirement | typeof INVALID | undefined {
  let value = manifest;
  for (const key of path) {
    if (value === undefined || value === null) return undefined;
    if (Object.prototype.toString.call(value) !== "[object Object]") return INVALID;
    value = Object.hasOwn(value, key) ? (value as Record<string, unknown>)[key] : undefined;
  }
  if (value === undefined) return undefined;
  // A number is refused because YAML has already turned 1.10 into 1.1.
  return (typeof value === "string" ? readRequirement(value) : undefined) ?? INVALID;
}

/** The line of YAML that asks for a release or any later one. */
export function requirementLine(path: readonly string[], since: string): string {
  return path.reduceRight((value, key, depth) => {
    const entry = `${/^[\w.-]+$/.test(key) ? key : JSON.stringify(key)}: ${value}`;
    return depth === 0 ? entry : `{ ${entry} }`;
  }, `">= ${since}"`);
}
