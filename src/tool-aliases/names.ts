/** One name, or a list of them. */
export type Names = string | readonly string[];

/** Lists come from users' YAML, where one name is a string and an empty key is null. */
export function namesOf(written: Names, what: string): readonly string[] {
  const names: readonly unknown[] = Array.isArray(written) ? written : [written];
  const wrong = names.findIndex((name) => typeof name !== "string");
  if (wrong === -1) return names as readonly string[];
  const kind = names[wrong] === null ? "null" : typeof names[wrong];
  throw new TypeError(`${what} must be a name or a list of names. Found ${kind}.`);
}
