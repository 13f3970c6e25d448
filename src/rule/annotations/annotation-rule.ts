import type { ClaimRule } from "../claim-rule.js";
import { namesOpenSeries, subjectValue, type Case } from "./accusations.js";
import { caseOf, countProven, isExact, judgeAnnotations } from "./judge-annotation.js";
import type { Annotation, AnnotationProblem } from "./model.js";
import { isInSeries } from "./numbers.js";
import type { ReleaseLine } from "./release-line.js";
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
      const first = annotation.trace?.first;
      if (!(first === undefined ? isFinal : first === version)) return undefined;
      const facts = caseOf(annotation, annotations.line);
      const takesVersion = facts ? guessedAnother(facts, version) : isOpenToken(annotation, annotations.line);
      return takesVersion ? version : undefined;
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

/** A token such as `TODO` on new code, in a project that has no placeholders to say which tokens it means. */
function isOpenToken({ value, trace, isStamped }: Annotation, line: ReleaseLine | undefined): boolean {
  if (value.kind !== "token" || isStamped !== undefined || trace === undefined) return false;
  return line !== undefined && subjectValue(trace, line) !== undefined;
}
