import type { Edit } from "../../io/write/edit.js";
import type { Versioning } from "../../versions/versioning.js";
import { judgeAnnotations } from "./judge-annotation.js";
import type { Annotations, AnnotationVerdict } from "./model.js";
import { respell } from "./spell.js";

interface Rewritten {
  readonly edits: readonly Edit[];
  readonly annotations: Annotations;
}

/** Writes each finding's expected value. */
export function mendAnnotations(annotations: Annotations, versions: Versioning): Rewritten {
  return rewriteAnnotations(annotations, versions, ({ problem }) =>
    problem?.isNotice ? undefined : problem?.expected,
  );
}

export function rewriteAnnotations(
  annotations: Annotations,
  versions: Versioning,
  target: (verdict: AnnotationVerdict) => string | undefined,
): Rewritten {
  const edits: Edit[] = [];
  const all = judgeAnnotations(annotations).map((verdict) => {
    const { annotation } = verdict;
    const version = annotation.isWritable ? target(verdict) : undefined;
    if (version === undefined) return annotation;
    edits.push(respell(annotation, version, versions));
    const numbers = versions.numbers(version).map(Number);
    const first = annotation.trace?.first;
    const value = { kind: "version", key: version, text: version, numbers, hasSuffix: false } as const;
    return { ...annotation, value, trace: { first, isConfirmed: first !== undefined } };
  });
  return { edits, annotations: { ...annotations, all } };
}
