import { doubted } from "./doubts.js";
import type { AnnotationVerdict } from "./model.js";

const SEVERAL = 3;
const MANY = 10;

/**
 * Some projects count a run of releases as previews of a later one, and annotate with that one's number on purpose.
 * A slip happens once, so annotations that shipped early in several releases are notices, and many are left alone.
 */
export function sparePreviews(verdicts: readonly AnnotationVerdict[]): AnnotationVerdict[] {
  const early = verdicts.filter(({ problem }) => problem?.kind === "annotation-shipped-earlier");
  const byValue = new Map<string, AnnotationVerdict[]>();
  for (const verdict of early) {
    const sharing = byValue.get(verdict.annotation.value.key) ?? [];
    sharing.push(verdict);
    byValue.set(verdict.annotation.value.key, sharing);
  }
  const recurs = (group: readonly AnnotationVerdict[], least: number): boolean =>
    group.length >= least && new Set(group.map(({ problem }) => problem?.first)).size > 1;
  const recurring = (least: number): AnnotationVerdict[] =>
    [...byValue.values()].filter((group) => recurs(group, least)).flat();
  const { length: proven } = verdicts.filter(({ status }) => status === "proven");
  const isEverywhere = byValue.size > 2 && recurs(early, MANY) && early.length * 3 >= proven;
  const spared = new Set(isEverywhere ? early : recurring(MANY));
  const previews = new Set(recurring(SEVERAL));
  return verdicts.map((verdict) => {
    if (spared.has(verdict)) return { annotation: verdict.annotation, status: "unjudged" };
    return previews.has(verdict) ? doubted(verdict, { reason: "preview" }) : verdict;
  });
}
