import {
  doubtful,
  isOnOlderCode,
  nearby,
  problemAt,
  trueValue,
  unjudged,
  writable,
  wrong,
  type Numbered,
  type Judgement,
} from "./numbered.js";

/**
 * Whether it says "added" of something that has yet to ship, or to ship again. Its author can still mend it, so nothing
 * old excuses it.
 */
export function isNew({ annotation, trace, own, releases }: Numbered): boolean {
  const subject = trace.announced?.presence ?? trace.subject;
  const isAbsent = (): boolean =>
    subject === undefined
      ? (trace.clues.isInNewFile ?? false) && !annotation.isInProse
      : releases.date(subject).first === undefined;
  return annotation.role === "added" && own.first === undefined && isAbsent();
}

/** Returns undefined where git cannot tell. */
export function judgeNew(facts: Numbered): Judgement | undefined {
  const { annotation, value, trace, origin, named, releases } = facts;
  const { formerName, copiedFrom, mentionedIn, hiddenBy } = trace.clues;
  if (releases.canComeNext(value) || value.numbers.length === 1) return judgeUnreleased(facts);
  const isUnread = hiddenBy !== undefined || origin.unread.some((release) => named.includes(release));
  // No release, read or not, makes a number true that is beyond the next.
  if (isUnread && !facts.isAhead) return undefined;

  const expected = trueValue(facts, origin);
  const announced = trace.announced?.subject ?? annotation.subject;
  const lacking = named.findLast((release) => releases.line.includes(release)) ?? named.at(-1);
  const base = { ...problemAt(annotation, undefined), expected };
  const problem =
    lacking === undefined
      ? ({ kind: "annotation-not-next", ...base, newest: releases.timeline.newest } as const)
      : ({
          kind: "annotation-not-in-release",
          ...base,
          announced,
          lacking: lacking.version,
          nearby: nearby(releases, {
            lacking: [lacking, origin.lacking],
            carrying: [],
            named: lacking,
            expected,
          }),
        } as const);
  // A document may describe an older term for the first time, and only the code shows when that came.
  const isOlderTerm = announced.kind === "term" && !facts.isAhead && mentionedIn !== undefined;
  const id = formerName ? "renamed" : copiedFrom ? "copied" : isOlderTerm ? "mentioned" : undefined;
  return id === undefined ? wrong(problem) : doubtful({ ...problem, expected: undefined, exception: { id } });
}

/** For an annotation that no release has yet, whatever its subject. Returns undefined where there is nothing to say. */
export function judgeUnreleased(facts: Numbered): Judgement | undefined {
  const { annotation, value, trace, own, named, isAhead, releases } = facts;
  const { tagging, timeline } = releases;
  const isFinal = tagging !== undefined && timeline.versions.isStable(tagging);
  const isPreviewed = own.first !== undefined && !releases.line.includes(own.first);
  if (own.first !== undefined && !isPreviewed) return undefined;
  const base = problemAt(annotation, own.first);
  const isDeadline = isAhead && (annotation.mayLookAhead || annotation.mayBeDeadline);
  const isGuess = releases.canComeNext(value);
  const expected = writable(annotation, tagging, releases);

  if (
    isFinal &&
    expected &&
    (isGuess || isAhead) &&
    !isDeadline &&
    !releases.means(value, tagging) &&
    value.numbers.length > 1
  )
    return wrong({
      kind: "annotation-unstamped",
      ...base,
      expected: own.unread.length === 0 ? expected : undefined,
    });
  if (isGuess || isDeadline) {
    const [untagged] = own.unread;
    if (untagged !== undefined) return unjudged({ why: "untagged", version: untagged.version });
    const isOlder = trace.announced?.subject.kind !== "term" && isOnOlderCode(trace, own);
    return isOlder
      ? unjudged({ why: "older subject", version: own.lacking?.version ?? "" })
      : { status: "pending" };
  }
  if (isAhead && value.numbers.length > 1) {
    const problem = { kind: "annotation-not-next", ...base, newest: timeline.newest } as const;
    return annotation.role === "added" && !isPreviewed && trace.clues.formerName === undefined
      ? wrong(problem)
      : doubtful(problem);
  }
  const last = releases.line.at(-1);
  const isOvertaken =
    last?.commit !== undefined && named.includes(last) && trace.clues.formerName === undefined;
  return isOvertaken ? doubtful({ kind: "annotation-overtaken", ...base, newest: last.version }) : undefined;
}
