import { NEXT } from "../../versions/versioning.js";
import type { AnnotationVerdict } from "./model.js";
import { ReleaseIndex } from "./release-index.js";
import type { Timeline } from "../timeline.js";

/** The release that an annotation is listed under: the one that it names, as the project spells it, or `next`. */
export function releaseOf(
  { annotation: { value, trace }, status, problem }: AnnotationVerdict,
  timeline: Timeline,
): string | undefined {
  if (value.kind === "prose") return undefined;
  if (value.kind !== "version") return (problem?.first && (problem.expected ?? problem.first)) || NEXT;
  const index = ReleaseIndex.of(timeline);
  const { named } = index.position(value);
  const presence = trace?.announced?.presence ?? trace?.annotation;
  const first = status === "proven" ? named.find((release) => presence?.(release) === "carries") : undefined;
  // "1.4" and "1.4.0" are one release, whether or not it is out.
  const whole = value.hasSuffix
    ? value.text
    : [...value.numbers, 0, 0].slice(0, Math.max(3, value.numbers.length)).join(".");
  return (first ?? named[0])?.version ?? timeline.versions.read(whole) ?? value.text;
}
