import { digest } from "./digest.js";

const LONGEST = 64;
const ACCEPTED = new RegExp(`^[\\w-]{1,${LONGEST}}$`);

/**
 * A distinct name for each tool whose own name providers reject. It depends on that name alone, unless it is taken,
 * so a stored conversation still fits after other tools come or go.
 */
export function providerNames(names: readonly string[]): Map<string, string> {
  const taken = new Set(names);
  const offered = new Map<string, string>();
  for (const name of names.filter((own) => !ACCEPTED.test(own)).sort()) {
    const spell = (suffix: string): string =>
      `${name.replace(/[^\w-]/g, "_").slice(0, LONGEST - suffix.length - 1)}_${suffix}`;
    let suffix = digest(name);
    while (taken.has(spell(suffix))) suffix = digest(name + suffix);
    taken.add(spell(suffix));
    offered.set(name, spell(suffix));
  }
  return offered;
}
