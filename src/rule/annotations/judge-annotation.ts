import { ACCUSATIONS, namesOpenSeries, problemAt, subjectValue, type Case } from "./accusations.js";
import { weighDoubts } from "./doubts.js";
import { evidenceRows } from "./evidence.js";
import { spareImported } from "./foreign.js";
import { doubtHabits, isOpenToDoubt } from "./habits.js";
import type { Annotation, AnnotationProblem, Annotations, AnnotationVerdict } from "./model.js";
import { isInSeries } from "./numbers.js";
import { sparePreviews } from "./previews.js";
import type { ReleaseLine } from "./release-line.js";

type Outcome = Omit<AnnotationVerdict, "annotation">;

export function judgeAnnotations(annotations: Annotations): AnnotationVerdict[] {
  const { all, context = [], line } = annotations;
  const verdicts = [...all, ...context].map((annotation) => judgeAlone(annotation, annotations));
  if (line === undefined) return verdicts;
  const weighed = verdicts.map((verdict) => weighDoubts(verdict, line));
  return doubtHabits(spareImported(sparePreviews(weighed), line)).slice(0, all.length);
}

/** Whether a verdict on these depends on the project's other annotations. Asking about fewer must not change it. */
export function needsContext(all: readonly Annotation[], line: ReleaseLine): boolean {
  const annotations = { all, line, onlyStrayTokens: false, isFinal: false };
  return all.some((annotation) => isOpenToDoubt(judgeAlone(annotation, annotations)));
}

function judgeAlone(annotation: Annotation, annotations: Annotations): AnnotationVerdict {
  const judge = annotation.value.kind === "token" ? judgeToken : judgeVersion;
  return { annotation, ...judge(annotation, annotations) };
}

/** One that rightly names the coming release is proven as a pending floor is: the tags were read, and none has it. */
export function countProven(verdicts: readonly AnnotationVerdict[]): { total: number; proven: number } {
  const { length: proven } = verdicts.filter(({ status }) => status === "proven" || status === "pending");
  return { total: verdicts.length, proven };
}

function judgeToken(annotation: Annotation, { line, onlyStrayTokens, isFinal }: Annotations): Outcome {
  const { trace, isStamped, isForeign } = annotation;
  if (isForeign) return { status: "unjudged" };
  if (trace?.first === undefined || line === undefined) {
    if (isStamped === false) return wrong({ kind: "annotation-unknown-token", ...problemAt(annotation) });
    if (isFinal && isStamped === undefined && trace !== undefined && line !== undefined) {
      const expected = subjectValue(trace, line);
      return wrong({ kind: "annotation-token-unstamped", ...problemAt(annotation), expected });
    }
    return { status: trace === undefined ? "unjudged" : "pending" };
  }
  const expected = subjectValue(trace, line);
  const lacking = trace.mayBeRenamed ? [] : [line.before(trace.first)];
  return wrong({
    kind: "annotation-token-shipped",
    ...problemAt(annotation),
    expected,
    nearby: evidenceRows(line, { lacking, carrying: [trace.first], expected }),
    isNotice: onlyStrayTokens,
  });
}

function judgeVersion(annotation: Annotation, { line, isFinal }: Annotations): Outcome {
  const facts = caseOf(annotation, line);
  if (facts === undefined) return { status: "unjudged" };
  const { value, trace, named, isAhead } = facts;
  if (trace.isConfirmed) return { status: "proven" };
  if (isExact(facts)) {
    for (const accuse of ACCUSATIONS) {
      const problem = accuse(facts);
      if (problem !== undefined) return wrong(problem);
    }
  }
  if (trace.first !== undefined) return { status: "unjudged" };
  const { declared } = facts.line.facts;
  if (declared !== undefined && isInSeries(value.numbers, facts.line.numbers(declared)))
    return { status: "pending" };
  if (annotation.mayLookAhead && isAhead) return { status: "pending" };
  if (isAhead && isFinal && isExact(facts))
    return wrong({ kind: "annotation-unstamped", ...problemAt(annotation), expected: declared });
  if (named.length === 0 && facts.line.isLikelyNext(value) && !facts.line.isListed(value))
    return { status: "pending" };
  return { status: "unjudged", problem: noticeOnUnreleased(facts) };
}

/** What is odd about the number of an unreleased annotation, though nothing shows it wrong. */
function noticeOnUnreleased(facts: Case): AnnotationProblem | undefined {
  const { annotation, named, isAhead, trace, line } = facts;
  const notice = { ...problemAt(annotation), isNotice: true };
  const highest = line.before(undefined);
  const newest = line.top;
  if (isAhead) return newest === undefined ? undefined : { kind: "annotation-far-ahead", ...notice, newest };
  if (highest === undefined || !named.includes(highest) || !isExact(facts)) return undefined;
  if (trace.arrival !== undefined && namesOpenSeries(facts))
    return { kind: "annotation-open-series", ...notice, newest: highest };
  // On a branch that is behind, all that the release added looks like it was renamed away.
  const isBehind = newest !== highest;
  if (highest === line.facts.untagged || (trace.mayBeRenamed && !isBehind)) return undefined;
  return { kind: "annotation-overtaken", ...notice, newest: highest };
}

export function caseOf(annotation: Annotation, line: ReleaseLine | undefined): Case | undefined {
  const { value, trace, isForeign } = annotation;
  if (value.kind !== "version" || trace === undefined || line === undefined || isForeign) return undefined;
  return { annotation, value, trace, line, ...line.position(value) };
}

/** A lone number may be a year or a platform, and a prerelease is often left untagged. */
export function isExact({ value }: Case): boolean {
  return value.numbers.length > 1 && !value.hasSuffix;
}

function wrong(problem: AnnotationProblem): Outcome {
  return { status: "wrong", problem };
}
