import type { Edit } from "../../io/write/edit.js";
import type { Timeline } from "../timeline.js";
import { judgeAnnotations } from "./judge-annotation.js";
import type { Annotation, Annotations, AnnotationVerdict } from "./model.js";
import { respell } from "./spell.js";

interface Rewritten {
  readonly edits: readonly Edit[];
  /** As they will be afterwards. */
  readonly annotations: Annotations;
}

/** Writes the version that `target` gives for each verdict. */
export function rewriteAnnotations(
  annotations: Annotations,
  timeline: Timeline,
  target: (verdict: AnnotationVerdict) => string | undefined,
): Rewritten {
  const { versions } = timeline;
  const edits: Edit[] = [];
  const rewritten = new Map<Annotation, Annotation[]>();
  for (const verdict of judgeAnnotations(annotations, timeline)) {
    const { annotation } = verdict;
    const version = annotation.isWritable ? target(verdict) : undefined;
    if (version === undefined) continue;
    edits.push(respell(annotation, version, versions));
    const staysChecked = annotations.checksNumbers && annotation.placeholder === undefined;
    rewritten.set(annotation, staysChecked ? [withValue(annotation, version, timeline)] : []);
  }
  return {
    edits,
    annotations: { ...annotations, all: annotations.all.flatMap((one) => rewritten.get(one) ?? one) },
  };
}

/** The next run finds it by its subject, or in the releases from its new number on. */
function withValue(annotation: Annotation, version: string, { versions }: Timeline): Annotation {
  const numbers = versions.numbers(version).map(Number);
  const value = { kind: "version", key: version, text: version, numbers, hasSuffix: false } as const;
  const trace =
    annotation.trace &&
    ({
      ...annotation.trace,
      annotation: ({ version: other }: { readonly version: string }) =>
        versions.compare(other, version) < 0 ? "lacks" : "carries",
      unchanged: () => "lacks",
      valueIn: () => undefined,
    } satisfies Annotation["trace"]);
  return { ...annotation, value, trace };
}
