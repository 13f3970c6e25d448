import { oncePer } from "../../collections/once-per.js";
import { gapsIn, type Presence } from "../presence.js";
import type { Release } from "../timeline.js";
import { withExceptions } from "./exceptions.js";
import { movedNumber } from "./moved-number.js";
import { isNew, judgeNew, judgeUnreleased } from "./new-number.js";
import { doubtful, isExact, problemAt, unjudged, wrong, type Numbered, type Judgement } from "./numbered.js";
import type { Dating } from "./release-index.js";
import { neverReleased, notInRelease, shippedEarlier } from "./released-number.js";
import type { Reason } from "./model.js";

/** The verdict on an annotation that names a version. Each step of its tracing asks again, and most change nothing. */
export const judgeNumber = oncePer((facts: Numbered): Judgement => {
  const { annotation, value, trace, own } = facts;
  const moved = movedNumber(facts);
  if (moved !== undefined) return moved.moves === 0 ? wrong(moved) : withExceptions(moved, facts);
  if (isProven(facts)) return { status: "proven" };

  const gap = gapAfterNamed(facts, trace.announced?.presence ?? trace.annotation);
  if (gap.length > 0) return doubtful({ kind: "annotation-gap", ...problemAt(annotation, own.first), gap });
  if (isNew(facts)) return judgeNew(facts) ?? unjudged(reasonOf(facts));
  const problem = isExact(value)
    ? (shippedEarlier(facts) ?? notInRelease(facts) ?? neverReleased(facts))
    : undefined;
  if (problem !== undefined) return withExceptions(problem, facts);
  return judgeUnreleased(facts) ?? unjudged(reasonOf(facts));
});

/** Whether the release that it names is the first with the annotation or, where that was written later, its subject. */
function isProven(facts: Numbered): boolean {
  const { trace, own, releases } = facts;
  const { announced } = trace;
  // A term may be an everyday word, so its use in an earlier release shows nothing.
  const isOlder =
    announced?.subject.kind !== "term" && own.lacking && announced?.presence(own.lacking) === "carries";
  return (
    (!isOlder && startsAtNamed(facts, trace.annotation, own)) ||
    (announced !== undefined &&
      !isBelow(facts) &&
      startsAtNamed(facts, announced.presence, releases.date(announced.presence)))
  );
}

function isBelow({ trace, lower }: Numbered): boolean {
  return lower !== undefined && trace.unchanged(lower) === "carries";
}

function startsAtNamed(
  { annotation, named, releases }: Numbered,
  presence: Presence,
  { first, lacking, unread }: Dating,
): boolean {
  // A remark may name the release of another line too, as in "1.5, 1.4.2".
  const remarked =
    annotation.remark.match(/\d+(?:\.\d+)+/g)?.map((text) => releases.timeline.versions.read(text)) ?? [];
  const isNamed = (release: Release): boolean =>
    named.includes(release) || remarked.includes(release.version);
  if (first !== undefined && isNamed(first)) return unread.every(isNamed);
  // A backport or a prerelease may be named too, if no release of this line has since gone out without it.
  const { all, versions } = releases.timeline;
  const aside = named.find((release) => !releases.line.includes(release) && presence(release) === "carries");
  if (aside === undefined || (lacking !== undefined && versions.compare(lacking.version, aside.version) > 0))
    return false;
  const isStable = versions.isStable(aside.version);
  const previous = all
    .slice(0, all.indexOf(aside))
    .findLast(({ version }) => !isStable || versions.isStable(version));
  return previous === undefined || presence(previous) === "lacks";
}

/** The releases of this line that lack it, after a release that it names had it. */
function gapAfterNamed({ named, releases }: Numbered, presence: Presence): string[] {
  const had = named.find((release) => presence(release) === "carries");
  if (had === undefined) return [];
  const { versions } = releases.timeline;
  const later = releases.line.filter(({ version }) => versions.compare(version, had.version) > 0);
  return gapsIn([had, ...later], presence).map(({ version }) => version);
}

function reasonOf({ value, trace, own, origin, named, lower, isAhead, releases }: Numbered): Reason {
  const { announced, clues } = trace;
  const hidden = origin.unread.findLast(({ commit }) => commit !== undefined);
  if (hidden !== undefined) return { why: "unreadable", version: hidden.version, path: clues.hiddenBy };
  if (named.length === 0 && lower === undefined && !isAhead) return { why: "before the tags" };
  if (named.every(({ commit }) => commit === undefined))
    return { why: value.numbers.length > 1 ? "no tag" : "lone number" };
  const subject = announced && releases.date(announced.presence);
  if (lower !== undefined && announced?.presence(lower) === "carries")
    return { why: "older subject", version: subject?.first?.version ?? lower.version };
  const dating = subject ?? own;
  const untagged = dating.unread.at(-1);
  if (untagged !== undefined) return { why: "untagged", version: untagged.version };
  if (!named.some((release) => releases.line.includes(release)))
    return { why: "other line", version: named[0]?.version ?? value.text };
  return announced === undefined || dating.first === undefined
    ? { why: "written later" }
    : { why: "later subject", version: dating.first.version };
}
