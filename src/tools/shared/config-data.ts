export function valueAt(data: unknown, ...path: readonly string[]): unknown {
  return path.reduce((value, key) => fieldsOf(value)[key], data);
}

export function stringAt(data: unknown, ...path: readonly string[]): string | undefined {
  const value = valueAt(data, ...path);
  return typeof value === "string" ? value : undefined;
}

/** A list's items, or a lone value as a list of one. */
export function listAt(data: unknown, ...path: readonly string[]): unknown[] {
  const value = valueAt(data, ...path) ?? [];
  return Array.isArray(value) ? value : [value];
}

export function stringsAt(data: unknown, ...path: readonly string[]): string[] {
  return listAt(data, ...path).filter((item) => typeof item === "string");
}

export function fieldsOf(data: unknown): Record<string, unknown> {
  return typeof data === "object" && data !== null ? (data as Record<string, unknown>) : {};
}

/** The fields whose values are known. A function in a config must not blank out a preset's own. */
export function knownFields(data: unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fieldsOf(data)).filter(([, value]) => value !== undefined));
}

export function hasComputedValue(data: unknown): boolean {
  return data === undefined || Object.values(fieldsOf(data)).some(hasComputedValue);
}

/** Turns a tool's `${version}` template into a tag pattern. Returns undefined where it has other fields. */
export function tagPattern(
  template: string | undefined,
  packageName: string | undefined,
): string | undefined {
  const pattern = template
    ?.replace(/\$\{(?:npm\.)?name\}/g, (field) => packageName ?? field)
    .replace("${version}", "{version}");
  return pattern?.includes("{version}") && !pattern.includes("${") ? pattern : undefined;
}
