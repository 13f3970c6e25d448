import { doubted } from "./doubts.js";
import type { AnnotationVerdict } from "./model.js";

/** Fewer say little about a project. */
const MANY_UNEXPLAINED = 10;
/** More than one pull request is likely to get wrong. */
const LARGE_BATCH = 25;

/**
 * A slip is the exception in a project whose numbers are otherwise true. Where contradiction is the rule, the numbers
 * or the tags more likely mean something else, so the findings on released code become notices.
 */
export function doubtHabits(verdicts: readonly AnnotationVerdict[]): AnnotationVerdict[] {
  const traced = verdicts.filter(
    ({ annotation }) => annotation.value.kind === "version" && annotation.trace !== undefined,
  );
  const { length: unexplained } = traced.filter(
    ({ status, problem }) => status === "unjudged" && problem === undefined,
  );
  const isUnreliable = unexplained >= MANY_UNEXPLAINED && unexplained > 2 * (traced.length - unexplained);

  const tallies = new Map<string, { wrong: number; proven: number }>();
  for (const verdict of traced) {
    const { key } = verdict.annotation.value;
    const tally = tallies.get(key) ?? { wrong: 0, proven: 0 };
    if (isOpenToDoubt(verdict)) tally.wrong++;
    if (verdict.status === "proven") tally.proven++;
    tallies.set(key, tally);
  }

  return verdicts.map((verdict) => {
    if (!isOpenToDoubt(verdict)) return verdict;
    if (isUnreliable) return doubted(verdict, { reason: "unconfirmed", unexplained, total: traced.length });
    const { wrong = 0, proven = 0 } = tallies.get(verdict.annotation.value.key) ?? {};
    return wrong >= LARGE_BATCH && wrong > proven
      ? doubted(verdict, { reason: "batch", size: wrong })
      : verdict;
  });
}

/** A finding on a number in released code. Only these depend on the project's other annotations. */
export function isOpenToDoubt({ annotation: { value, trace }, status }: AnnotationVerdict): boolean {
  return status === "wrong" && value.kind === "version" && trace?.first !== undefined;
}
