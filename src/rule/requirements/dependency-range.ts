import validRange from "semver/ranges/valid.js";
import { readRequirement, type Requirement } from "../../gate/requirement.js";
import type { Manifest } from "./model.js";

/** A dependency's value in a package.json, such as `workspace:^1.5.0`. */
export interface DependencyRange {
  /** What stands before the range: `workspace:`, or an alias's `npm:acme@`. */
  readonly protocol: string;
  /** The range as it will be published. */
  readonly range: string;
  readonly requirement: Requirement;
  /** The package manager fills in the engine's version, so there is no number to raise. */
  readonly followsEngine: boolean;
}

const PROTOCOL = /^(?:(?:workspace|npm):(?:(@?[^@]+)@)?)?/;

/** Whether a package manager installs by this requirement, as it does not by `engines.acme`. */
export function isDependency({ source, key }: Manifest): boolean {
  return /(?:^|\/)package\.json$/.test(source.file) && /^(?:d|(?:peer|dev|optional)D)ependencies\./.test(key);
}

/** The package that a dependency installs, which for an alias is not its key. */
export function installedName(key: string, text: string): string {
  return PROTOCOL.exec(text)?.[1] ?? key;
}

/** Returns undefined for a value that has no range in it, such as `catalog:`, a path or a dist-tag. */
export function readDependencyRange(
  text: string,
  engineVersion: string | undefined,
): DependencyRange | undefined {
  const protocol = PROTOCOL.exec(text)?.[0] ?? "";
  const written = text.slice(protocol.length);
  const followsEngine = protocol.startsWith("workspace:") && /^[\^~*]?$/.test(written);
  if (followsEngine && engineVersion === undefined) return undefined;
  const range = followsEngine ? written.replace("*", "") + engineVersion : written;
  const requirement = npmRequirement(range);
  return requirement && { protocol, range, requirement, followsEngine };
}

/** Unlike the gate, npm takes a bare version for that version alone, and knows no `next`. */
export function npmRequirement(range: string): Requirement | undefined {
  const lowest = readRequirement(range.trim() || "*")?.lowest;
  return lowest === undefined || validRange(range) === null ? undefined : { lowest, range };
}
