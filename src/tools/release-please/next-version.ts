import type { Message } from "../shared/coming-commits.js";
import { stringAt, valueAt } from "../shared/config-data.js";
import { incremented, type Increment } from "../shared/increment.js";

/** The release types whose first version is 0.1.0. */
const STARTS_BELOW_ONE = /^(?:python|rust|r|terraform-module|krm-blueprint|(?:go|java)-yoshi.*)$/;

/** `recommended` is the increment that the commits ask for under plain semver. */
export function nextVersion(
  options: unknown,
  last: string | undefined,
  commits: readonly Message[],
  recommended: Increment = "patch",
): string | undefined {
  const forced =
    stringAt(options, "release-as") ||
    commits.map(({ message }) => /^release-as: *v?(\d\S+)/im.exec(message)?.[1]).find(Boolean);
  if (forced) return forced;
  if (last === undefined || last === "0.0.0") {
    const first = STARTS_BELOW_ONE.test(stringAt(options, "release-type") ?? "") ? "0.1.0" : "1.0.0";
    return stringAt(options, "initial-version") ?? first;
  }
  const fixed = /^always-bump-(.*)/.exec(stringAt(options, "versioning") ?? "")?.[1];
  return incremented(last, fixed ?? (last.startsWith("0.") ? beforeOne(options, recommended) : recommended));
}

function beforeOne(options: unknown, increment: Increment): Increment {
  if (increment === "major" && valueAt(options, "bump-minor-pre-major")) return "minor";
  return increment === "minor" && valueAt(options, "bump-patch-for-minor-pre-major") ? "patch" : increment;
}
