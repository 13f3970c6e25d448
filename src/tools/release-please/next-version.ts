import { stringAt, valueAt } from "../shared/config-data.js";
import { incremented, type Increment } from "../shared/increment.js";
import type { ParsedChange } from "./read-commits.js";

/** The release types whose first version is 0.1.0. */
const STARTS_BELOW_ONE = /^(?:python|rust|r|terraform-module|krm-blueprint|(?:go|java)-yoshi.*)$/;

/** `recommended` is the increment that the commits ask for under plain semver. */
export function nextVersion(
  options: unknown,
  last: string | undefined,
  changes: readonly ParsedChange[],
  recommended: Increment = "patch",
): string | undefined {
  const forced =
    stringAt(options, "release-as") ||
    changes.map(({ releaseAs = "" }) => /\d\S+/.exec(releaseAs)?.[0]).find(Boolean);
  if (forced) return forced;
  if (last === undefined || last === "0.0.0") {
    const first = STARTS_BELOW_ONE.test(stringAt(options, "release-type") ?? "") ? "0.1.0" : "1.0.0";
    return stringAt(options, "initial-version") ?? first;
  }
  const strategy = stringAt(options, "versioning") ?? "";
  const fixed = /^always-bump-(.*)/.exec(strategy)?.[1];
  const increment = fixed ?? (last.startsWith("0.") ? beforeOne(options, recommended) : recommended);
  const [, numbers = last, label] = /^([^-]*)-(.*)/.exec(last) ?? [];
  const raised = incremented(numbers, increment);
  if (strategy !== "prerelease") return withLabel(raised, label);
  // A prerelease whose numbers already allow for the change only counts up its label.
  const continues = label !== undefined && incremented(last, increment) === numbers;
  const next = continues ? countUp(label) : (label ?? stringAt(options, "prerelease-type"));
  return withLabel(continues ? numbers : raised, valueAt(options, "prerelease") ? next : undefined);
}

function withLabel(numbers: string | undefined, label: string | undefined): string | undefined {
  return numbers && label ? `${numbers}-${label}` : numbers;
}

function countUp(label: string): string {
  const [, before, digits, after] = /^(.*?)(\d+)(\D*)$/.exec(label) ?? [];
  return digits
    ? `${before}${String(Number(digits) + 1).padStart(digits.length, "0")}${after}`
    : `${label}.1`;
}

function beforeOne(options: unknown, increment: Increment): Increment {
  if (increment === "major" && valueAt(options, "bump-minor-pre-major")) return "minor";
  return increment === "minor" && valueAt(options, "bump-patch-for-minor-pre-major") ? "patch" : increment;
}
