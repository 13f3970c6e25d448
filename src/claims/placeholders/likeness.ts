import { contextOf, type Context } from "./context.js";
import type { Occurrence } from "./occurrence.js";
import { gistOf, isRewording, isSameEvent, overlap } from "./words.js";

/** How much speaks for two occurrences being one placeholder. From `reworded` up, they are taken to be. */
export const LIKENESS = {
  none: 0,
  /** One went where the other came. That is doubt, unless separate commits did it. */
  nearby: 1,
  /** They are about the same thing, and say different things. That is doubt. */
  related: 2,
  reworded: 3,
  sameLine: 4,
  sameSubject: 5,
} as const;

/** Whether the old occurrence's subject is still in its file. Undefined when the file is gone. */
export type SubjectSurvives = (old: Occurrence) => boolean | undefined;

interface Pair {
  readonly old: Context;
  readonly now: Context;
  readonly isSameFile: boolean;
  /** The likeness, if they turn out to be about the same thing. */
  readonly wording: number;
  /** On how many sides they have the same neighbour. */
  readonly sides: number;
}

export function likeness(before: Occurrence, after: Occurrence, survives: SubjectSurvives): number {
  const [old, now] = [contextOf(before), contextOf(after)];
  const isSameFile = before.revision.path === after.revision.path;
  const isSameLine = old.own.words === now.own.words;
  if (!isSameFile && !isSameLine && old.name !== now.name && overlap(old.own.gist, now.own.gist) === 0)
    return LIKENESS.none;
  const topic = old.name === now.name ? gistOf(old.subject) : [];
  const isReworded = isSameEvent(old.own, now.own) && isRewording(old.own, now.own, topic);
  const wording = isSameLine ? LIKENESS.sameLine : isReworded ? LIKENESS.reworded : LIKENESS.nearby;
  const sides = isSameFile ? Number(old.above === now.above) + Number(old.below === now.below) : 0;
  const pair = { old, now, isSameFile, wording, sides };
  const found = old.name === now.name ? withSameName(pair) : withOtherName(pair, () => survives(before));

  // A misspelling or a version may be ordinary text, so only the same words tie it to a placeholder.
  if (before.kind === "token" && after.kind === "token") return found;
  const saysTheSame = old.own.gist.join() === now.own.gist.join() && isSameEvent(old.own, now.own);
  if (found >= LIKENESS.reworded && saysTheSame) return found;
  return before.kind === "misspelt" && after.kind === "token" && found >= LIKENESS.reworded && sides === 2
    ? LIKENESS.related
    : LIKENESS.none;
}

function withSameName({ old, now, isSameFile, wording, sides }: Pair): number {
  const isAtHome = isSameFile && old.scope === now.scope;
  const isSameSubject = old.subject === now.subject;
  const best = wording === LIKENESS.sameLine && isSameSubject ? LIKENESS.sameSubject : wording;
  if (isAtHome && old.isLeading && old.name !== "") return Math.max(best, LIKENESS.related);

  const hasOwnTopic = overlap(old.own.gist, now.own.gist) > 0 && !old.isLeading;
  const bodyAgrees = isRewording(old.body, now.body, gistOf(old.subject));
  if (isAtHome) return hasOwnTopic || bodyAgrees ? best : LIKENESS.nearby;
  if (old.name === "" && !hasOwnTopic && overlap(old.body.gist, now.body.gist) === 0)
    return wording === LIKENESS.sameLine && !old.isLeading ? LIKENESS.nearby : LIKENESS.none;
  // `changes:` or `meta:` under another heading or key is another subject.
  if (!old.isLeading && old.scope !== now.scope && !hasOwnTopic)
    return isSameFile && sides < 2 ? LIKENESS.nearby : LIKENESS.related;
  if (!hasOwnTopic && !bodyAgrees) return LIKENESS.nearby;
  return isSameSubject && wording >= LIKENESS.reworded ? wording : LIKENESS.related;
}

function withOtherName(
  { old, now, isSameFile, wording, sides }: Pair,
  survives: () => boolean | undefined,
): number {
  const isSameBody = old.body.gist.length > 0 && old.body.words === now.body.words;
  const namesAgree = !old.isLeading && overlap(gistOf(old.name), gistOf(now.name)) === 1;
  if (wording >= LIKENESS.reworded && isSameFile && !survives()) {
    const isRenamed = old.isLeading ? isSameBody && sides === 2 : namesAgree && (isSameBody || sides > 0);
    if (isRenamed) return LIKENESS.reworded;
  }
  const hasOwnTopic = overlap(old.own.gist, now.own.gist) > 0.5 && !old.isLeading && !now.isLeading;
  // A line that says what it is about can move alone. One that went with its subject was removed.
  if (hasOwnTopic && wording === LIKENESS.sameLine) return survives() === false ? LIKENESS.nearby : wording;
  if (hasOwnTopic && wording === LIKENESS.reworded) return LIKENESS.nearby;
  if (sides > 0 || isSameBody || namesAgree) return LIKENESS.nearby;
  return wording === LIKENESS.sameLine && survives() ? LIKENESS.nearby : LIKENESS.none;
}
