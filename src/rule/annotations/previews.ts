import type { AnnotationVerdict } from "./model.js";

const MANY = 10;

/**
 * Some projects count a run of releases as previews of a later one, and annotate with that one's number on purpose.
 * A slip happens once, so many annotations that shipped early in several releases are left unjudged.
 */
export function sparePreviews(verdicts: readonly AnnotationVerdict[]): AnnotationVerdict[] {
  const early = verdicts.filter(({ problem }) => problem?.kind === "annotation-shipped-earlier");
  const byValue = new Map<string, AnnotationVerdict[]>();
  for (const verdict of early) {
    const sharing = byValue.get(verdict.annotation.value.key) ?? [];
    sharing.push(verdict);
    byValue.set(verdict.annotation.value.key, sharing);
  }
  const isCustom = (group: readonly AnnotationVerdict[]): boolean =>
    group.length >= MANY && new Set(group.map(({ problem }) => problem?.first)).size > 1;
  const { length: proven } = verdicts.filter(({ status }) => status === "proven");
  const isEverywhere = byValue.size > 2 && isCustom(early) && early.length * 3 >= proven;
  const spared = new Set(isEverywhere ? early : [...byValue.values()].filter(isCustom).flat());
  return verdicts.map((verdict) =>
    spared.has(verdict) ? { annotation: verdict.annotation, status: "unjudged" } : verdict,
  );
}
