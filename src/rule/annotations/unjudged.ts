import { problemAt } from "./accusations.js";
import type { Annotation, AnnotationProblem, AnnotationVerdict, Gap } from "./model.js";
import type { ReleaseLine } from "./release-line.js";

/** A notice for each unjudged annotation that has none yet. */
export function explainUnjudged(
  verdicts: readonly AnnotationVerdict[],
  line: ReleaseLine | undefined,
): AnnotationProblem[] {
  return verdicts.flatMap(({ annotation, status, problem }) =>
    status === "unjudged" && problem === undefined
      ? {
          kind: "annotation-unjudged",
          ...problemAt(annotation),
          gap: gapOf(annotation, line),
          isNotice: true,
        }
      : [],
  );
}

function gapOf({ value, isForeign, trace }: Annotation, line: ReleaseLine | undefined): Gap {
  if (value.kind === "prose") return "no version";
  if (isForeign) return "foreign";
  if (line === undefined || (value.kind === "version" && line.position(value).named.length === 0))
    return "no tag";
  if (trace?.mayBeRenamed) return "renamed";
  return trace?.first !== undefined && trace.first === line.facts.main[0] ? "first tag" : "undated";
}
