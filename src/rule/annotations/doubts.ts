import type { Doubt, Trace, VersionValue } from "./model.js";
import { isInSeries, type Numbers } from "./numbers.js";
import { minorOf, type ReleaseLine } from "./release-line.js";

/** A commit that only adds a feature still touches a few old lines, such as an import or the end of a list. */
const FEW_LINES = 10;
/** In its own file, more than that may be a body that moved into it. */
const FEW_LINES_BESIDE = 1;

/**
 * Why an early number may be meant, although its release lacks the subject: older code lives on under a new name, and
 * keeps its number. No list of the ways to do that is ever complete, so this asks for the opposite, a sign of a slip.
 * Returns undefined where there is one.
 */
export function doubtAboutArrival(
  value: VersionValue,
  { first, origin, mayBeInherited }: Trace,
  line: ReleaseLine,
): Doubt | undefined {
  if (origin === undefined) return { reason: "merged" };
  // The release was yet to come, so the number was a guess.
  if (origin.predatesNamed) return undefined;
  const { added, removed, removedBeside } = origin;
  // People often write the number that the project has today.
  const previous = line.before(first);
  const isCurrent = (numbers: Numbers): boolean =>
    previous !== undefined && isInSeries(numbers, line.numbers(previous));
  const isRework = isCurrent(minorOf(value).numbers)
    ? removed > Math.max(FEW_LINES, added / 2)
    : removed > FEW_LINES || removedBeside > FEW_LINES_BESIDE;
  if (isRework) return { reason: "reworked", origin };
  return mayBeInherited && !isCurrent(value.numbers) ? { reason: "inherited" } : undefined;
}
