import { groupBy } from "../../collections/group-by.js";
import type { AnnotationVerdict } from "./model.js";

/** More than one pull request is likely to get wrong. */
const MANY = 25;

/** A finding on a number in released code. Only these depend on the project's other annotations. */
export function mayBeConvention({ annotation, status, problem }: AnnotationVerdict): boolean {
  return (
    status === "wrong" &&
    annotation.value.kind === "version" &&
    problem?.first !== undefined &&
    problem.kind !== "annotation-moved"
  );
}

/** One number that is wrong many times, and more often than it is right, gets one notice for the lot. */
export function excuseConventions(verdicts: readonly AnnotationVerdict[]): AnnotationVerdict[] {
  const excused = new Map<AnnotationVerdict, AnnotationVerdict>();
  for (const sharing of groupBy(
    verdicts.map((verdict) => [verdict.annotation.value.key, verdict]),
  ).values()) {
    const contradicted = sharing.filter(mayBeConvention);
    const count = contradicted.length;
    if (count < MANY || count <= sharing.filter(({ status }) => status === "proven").length) continue;
    for (const [at, verdict] of contradicted.entries()) {
      const { annotation, problem } = verdict;
      const notice = problem && {
        ...problem,
        expected: undefined,
        isNotice: true,
        exception: { id: "convention", count },
      };
      excused.set(verdict, {
        annotation,
        status: "unjudged",
        ...(at === 0 ? { problem: notice } : { reason: { why: "convention" } }),
      });
    }
  }
  return verdicts.map((verdict) => excused.get(verdict) ?? verdict);
}
