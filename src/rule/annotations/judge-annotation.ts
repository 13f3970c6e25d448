import { groupBy } from "../../collections/group-by.js";
import type { Timeline } from "../timeline.js";
import { excuseConventions } from "./convention.js";
import { judgeNumber } from "./judge-number.js";
import { judgeToken } from "./judge-token.js";
import type { Annotation, Annotations, AnnotationSettings, AnnotationVerdict } from "./model.js";
import { numbered, problemAt, unjudged, wrong, type Judgement } from "./numbered.js";
import { ReleaseIndex } from "./release-index.js";

/** One verdict for each annotation that the baseline does not leave out. */
export function judgeAnnotations(
  annotations: Omit<Annotations, "skipped">,
  timeline: Timeline,
): AnnotationVerdict[] {
  const { all, others = [] } = annotations;
  const asked = all.filter((annotation) => !isInBaseline(annotation, annotations));
  const verdicts = [...asked, ...others].map((annotation) =>
    judgeAnnotation(annotation, annotations, timeline),
  );
  return withoutValuesForCopies(excuseConventions(verdicts).slice(0, asked.length));
}

function isInBaseline({ trace }: Annotation, { baseline }: AnnotationSettings): boolean {
  return baseline !== undefined && trace?.unchanged(baseline) === "carries";
}

/** The verdict from its own history alone. */
export function judgeAnnotation(
  annotation: Annotation,
  annotations: AnnotationSettings,
  timeline: Timeline,
): AnnotationVerdict {
  return { annotation, ...outcomeOf(annotation, annotations, ReleaseIndex.of(timeline)) };
}

function outcomeOf(
  annotation: Annotation,
  annotations: AnnotationSettings,
  releases: ReleaseIndex,
): Judgement {
  const { value, isForeign, misspelt } = annotation;
  if (misspelt !== undefined)
    return wrong({ kind: "annotation-malformed", ...problemAt(annotation, undefined), correct: misspelt });
  if (value.kind === "prose") return unjudged({ why: "no version" });
  if (isForeign) return unjudged({ why: "foreign" });
  if (value.kind === "token") return judgeToken(annotation, releases, annotations);
  const facts = numbered(annotation, releases);
  return facts === undefined ? unjudged({ why: "no history" }) : judgeNumber(facts);
}

/** A new file with several different wrong numbers may come from another product, for which they are true. */
function withoutValuesForCopies(verdicts: readonly AnnotationVerdict[]): AnnotationVerdict[] {
  const isInNewFile = ({ annotation: { trace, value }, status, problem }: AnnotationVerdict): boolean =>
    status === "wrong" &&
    value.kind === "version" &&
    problem?.first === undefined &&
    trace?.clues.isInNewFile === true;
  const byFile = groupBy(
    verdicts.filter(isInNewFile).map(({ annotation: { at, value } }) => [at.source.path, value.key]),
  );
  const copies = new Set([...byFile].flatMap(([path, values]) => (new Set(values).size > 1 ? path : [])));
  return verdicts.map((verdict) =>
    verdict.problem && isInNewFile(verdict) && copies.has(verdict.annotation.at.source.path)
      ? { ...verdict, problem: { ...verdict.problem, expected: undefined, mayBeCopied: true } }
      : verdict,
  );
}

/** One that rightly names the coming release is proven as a pending floor is: the tags were read, and none has it. */
export function countProven(verdicts: readonly AnnotationVerdict[]): { total: number; proven: number } {
  const { length: proven } = verdicts.filter(({ status }) => status === "proven" || status === "pending");
  return { total: verdicts.length, proven };
}
