import type { AnnotationProblem } from "./model.js";
import { isOnOlderCode, nearby, problemAt, trueValue, type Numbered } from "./numbered.js";
import { compareNumbers, followsDirectly } from "./numbers.js";

/** The release below the one that it names already has it, word for word. */
export function shippedEarlier(facts: Numbered): AnnotationProblem | undefined {
  const { annotation, trace, own, lower, releases } = facts;
  if (lower === undefined || own.first === undefined || trace.unchanged(lower) !== "carries")
    return undefined;
  if (
    !releases.line.includes(own.first) ||
    releases.timeline.versions.compare(own.first.version, lower.version) > 0
  )
    return undefined;
  const expected = own.lacking && trueValue(facts, own);
  return {
    kind: "annotation-shipped-earlier",
    ...problemAt(annotation, own.first),
    expected,
    nearby: nearby(releases, {
      lacking: expected ? [own.lacking] : [],
      carrying: [own.first, lower],
      expected,
    }),
  };
}

/** The release that it names lacks what it says was added. */
export function notInRelease(facts: Numbered): AnnotationProblem | undefined {
  const { annotation, trace, named, releases } = facts;
  const { announced } = trace;
  const lacking = named.findLast((release) => releases.line.includes(release)) ?? named.at(-1);
  if (announced === undefined || lacking === undefined) return undefined;
  const isAbsent = named.every(
    (release) => announced.presence(release) === "lacks" && trace.annotation(release) === "lacks",
  );
  const came = releases.date(announced.presence);
  if (!isAbsent || (came.first === undefined && releases.canComeNext(facts.value))) return undefined;
  const expected = trueValue(facts, came);
  return {
    kind: "annotation-not-in-release",
    ...problemAt(annotation, came.first),
    announced: announced.subject,
    lacking: lacking.version,
    expected,
    nearby: nearby(releases, {
      lacking: [lacking, came.lacking],
      carrying: [came.first],
      named: lacking,
      expected,
    }),
  };
}

/** It names a number between two releases that the changelog shows to be consecutive, and came with the later one. */
export function neverReleased(facts: Numbered): AnnotationProblem | undefined {
  const { annotation, value, trace, own, origin, lower, upper, isKnown, releases } = facts;
  if (isKnown || lower === undefined || upper === undefined || releases.canComeNext(value)) return undefined;
  const next = releases.timeline.stable.find(
    ({ version }) => compareNumbers(releases.numbers(version), value.numbers) > 0,
  );
  const areConsecutive =
    next === upper &&
    (lower.notes ?? upper.notes) !== undefined &&
    followsDirectly(releases.numbers(lower.version), releases.numbers(upper.version));
  const cameWithSubject =
    trace.announced !== undefined && !isOnOlderCode(trace, own) && origin.first === own.first;
  if (!areConsecutive || (own.first !== upper && own.first !== undefined && !cameWithSubject))
    return undefined;
  return {
    kind: "annotation-never-released",
    ...problemAt(annotation, own.first),
    lower: lower.version,
    upper: upper.version,
    expected: own.first === upper || cameWithSubject ? trueValue(facts, own) : undefined,
  };
}
