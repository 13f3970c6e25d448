import type { ClaimRule } from "../claim-rule.js";
import { namesOpenSeries, type Case } from "./accusations.js";
import { caseOf, countProven, isExact, judgeAnnotations } from "./judge-annotation.js";
import type { AnnotationProblem } from "./model.js";
import { isInSeries } from "./numbers.js";
import { mendAnnotations, rewriteAnnotations } from "./rewrite.js";

export const annotationRule: ClaimRule<AnnotationProblem> = {
  judge: ({ annotations }) =>
    annotations === undefined ? [] : judgeAnnotations(annotations).flatMap(({ problem }) => problem ?? []),

  tally({ annotations }) {
    if (annotations === undefined || annotations.onlyStrayTokens) return undefined;
    return { noun: "annotation", ...countProven(judgeAnnotations(annotations)) };
  },

  cut({ annotations, versions }, { version, onlyUnstamped }) {
    if (annotations === undefined) return { edits: [], after: {} };
    // A prerelease settles nothing: its number may change before the release.
    const isFinal = (annotations.line?.facts.isFinal(version) ?? false) && !onlyUnstamped;
    const moved = rewriteAnnotations(annotations, versions, ({ annotation }) => {
      const facts = caseOf(annotation, annotations.line);
      const shipsNow = facts?.trace.first === undefined ? isFinal : facts.trace.first === version;
      return facts && shipsNow && guessedAnother(facts, version) ? version : undefined;
    });
    return { edits: moved.edits, after: { annotations: { ...moved.annotations, isFinal } } };
  },

  repin({ annotations, versions }, { all }) {
    if (annotations === undefined || !all) return { edits: [], after: {} };
    const mended = mendAnnotations(annotations, versions);
    return { edits: mended.edits, after: { annotations: mended.annotations } };
  },
};

/** Whether an annotation named a release that could have come next, and `version` is not that one. */
function guessedAnother(facts: Case, version: string): boolean {
  const { annotation, value, named, trace, line } = facts;
  if (annotation.mayLookAhead || !isExact(facts) || isInSeries(value.numbers, line.numbers(version)))
    return false;
  if (named.length > 0) return trace.arrival !== undefined && namesOpenSeries(facts);
  return line.isLikelyNext(value, line.before(trace.first)) && !line.isListed(value);
}
