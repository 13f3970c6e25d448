import { textOf } from "../../io/syntax/source.js";
import type { Annotation, AnnotationVerdict, Doubt, Trace } from "./model.js";
import type { VersionValue } from "./statement.js";
import { isInSeries, type Numbers } from "./numbers.js";
import { minorOf, type ReleaseLine } from "./release-line.js";

/** A commit that only adds a feature still touches a few old lines, such as an import or the end of a list. */
const FEW_LINES = 10;
/** In its own file, more than that may be a body that moved into it. */
const FEW_LINES_BESIDE = 1;

/** Turns a finding into a notice where its own history leaves room for an innocent reading. */
export function weighDoubts(verdict: AnnotationVerdict, line: ReleaseLine): AnnotationVerdict {
  const doubt = verdict.status === "wrong" ? doubtAbout(verdict, line) : undefined;
  return doubt === undefined ? verdict : doubted(verdict, doubt);
}

export function doubted({ annotation, problem }: AnnotationVerdict, doubt: Doubt): AnnotationVerdict {
  return { annotation, status: "unjudged", problem: problem && { ...problem, doubt, isNotice: true } };
}

function doubtAbout({ annotation, problem }: AnnotationVerdict, line: ReleaseLine): Doubt | undefined {
  const { value, trace = {}, at } = annotation;
  if (value.kind !== "version")
    return problem?.kind === "annotation-token-shipped" && /^[?.]+$/.test(textOf(at))
      ? { reason: "unknown" }
      : undefined;
  if (trace.misplacedTag !== undefined) return { reason: "misplaced tag", version: trace.misplacedTag };
  if (problem?.kind === "annotation-not-in-release") {
    const { lacking: version } = problem;
    return version === line.facts.untagged
      ? { reason: "untagged", version }
      : doubtAboutArrival(value, trace, line);
  }
  if (problem?.kind !== "annotation-shipped-earlier") return undefined;
  if (line.isMajorsAhead(value)) return { reason: "remote" };
  return annotation.mayBeDeadline ? { reason: "deadline" } : announcement(annotation, value, line);
}

/** Code may ship switched off, or under a number that was a mistake. The changelog then agrees with the annotation. */
function announcement(
  { subject, role, trace }: Annotation,
  value: VersionValue,
  line: ReleaseLine,
): Doubt | undefined {
  const [version] = line.position(value).named;
  if (version === undefined || role !== "added" || subject.kind === "place") return undefined;
  const isNews = line.announces(version, subject.name) && !line.announces(trace?.first ?? "", subject.name);
  return isNews ? { reason: "announced", version } : undefined;
}

/**
 * Why an early number may be meant, although its release lacks the subject: older code lives on under a new name, and
 * keeps its number. No list of the ways to do that is ever complete, so this asks for the opposite, a sign of a slip.
 * Returns undefined where there is one.
 */
function doubtAboutArrival(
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
