import type { Doubt, Trace, VersionValue } from "./model.js";
import { isInSeries } from "./numbers.js";
import type { ReleaseLine } from "./release-line.js";

/** A commit that only adds a feature still touches a few old lines, such as an import or the end of a list. */
const FEW_LINES = 10;

/**
 * Why an early number may be meant, although its release lacks the subject: older code lives on under a new name, and
 * keeps its number. No list of the ways to do that is ever complete, so this asks for the opposite, a sign of a slip.
 * Returns undefined where there is one.
 */
export function doubtAboutArrival(
  value: VersionValue,
  { first, origin, hasOlderNamesake }: Trace,
  line: ReleaseLine,
): Doubt | undefined {
  if (origin === undefined) return { reason: "merged" };
  // The release was yet to come, so the number was a guess.
  if (origin.predatesNamed) return undefined;
  const { added, removed } = origin;
  const previous = line.before(first);
  // People often write the number that the project has today.
  const isCurrent = previous !== undefined && isInSeries(value.numbers.slice(0, 2), line.numbers(previous));
  if (removed > Math.max(FEW_LINES, isCurrent ? added / 2 : 0)) return { reason: "reworked", origin };
  return hasOlderNamesake && !isCurrent ? { reason: "namesake" } : undefined;
}
