import { contextOf, type TokenContext } from "./context.js";
import { PROSE_FILE } from "../find-tokens.js";
import type { Occurrence } from "./occurrence.js";
import { keyWordsOf, isRewording, isSameEvent, overlap } from "./words.js";

/** How much speaks for two occurrences being one placeholder. From `renamed` up, they are taken to be. */
export const LIKENESS = {
  none: 0,
  /** One went where the other came. That is doubt, unless separate commits did it. */
  nearby: 1,
  /** They are about the same thing, and say different things. That is doubt. */
  related: 2,
  /** Only its subject's name differs. */
  renamed: 3,
  reworded: 4,
  sameLine: 5,
  sameSubject: 6,
} as const;

/** What the rest of a change shows about an occurrence from before it. */
export interface Surroundings {
  /** Whether its subject is still in its file. Undefined when the file is gone. */
  survives(old: Occurrence): boolean | undefined;
  /** Whether another placeholder had the same line, which then says nothing of its own. */
  hasTwin(old: Occurrence): boolean;
}

interface Pair {
  readonly old: TokenContext;
  readonly now: TokenContext;
  readonly isSameFile: boolean;
  /** The likeness, if they turn out to be about the same thing. */
  readonly wording: number;
  /** On how many sides they have the same neighbour. */
  readonly sides: number;
}

export function likeness(before: Occurrence, after: Occurrence, surroundings: Surroundings): number {
  const [old, now] = [contextOf(before), contextOf(after)];
  const isSameFile = before.revision.path === after.revision.path;
  const isSameLine = old.own.words === now.own.words;
  if (
    !isSameFile &&
    !isSameLine &&
    old.name !== now.name &&
    overlap(old.own.keyWords, now.own.keyWords) === 0
  )
    return LIKENESS.none;
  // A key such as `changes:` is a subject only together with what it is nested in.
  const isSameName = old.name === now.name && (old.isLeading || old.scope === now.scope);
  const isReworded =
    isSameEvent(old.own, now.own) && isRewording(old.own, now.own, isSameName ? keyWordsOf(old.subject) : []);
  const wording = isSameLine ? LIKENESS.sameLine : isReworded ? LIKENESS.reworded : LIKENESS.nearby;
  const sides = isSameFile ? Number(old.above === now.above) + Number(old.below === now.below) : 0;
  const pair = { old, now, isSameFile, wording, sides };
  const found = isSameName ? withSameName(pair) : withOtherName(pair, before, surroundings);

  // A misspelling or a version may be ordinary text, so only the same words tie it to a placeholder.
  if (before.kind === "token" && after.kind === "token") return found;
  if (found < LIKENESS.renamed) return LIKENESS.none;
  if (old.own.keyWords.join() === now.own.keyWords.join() && isSameEvent(old.own, now.own)) return found;
  return before.kind === "misspelt" && after.kind === "token" && sides === 2
    ? LIKENESS.related
    : LIKENESS.none;
}

function withSameName({ old, now, isSameFile, wording }: Pair): number {
  const isAtHome = isSameFile && old.scope === now.scope;
  const isSameSubject = old.subject === now.subject;
  const best = wording === LIKENESS.sameLine && isSameSubject ? LIKENESS.sameSubject : wording;
  if (isAtHome && old.isLeading && old.name !== "") return Math.max(best, LIKENESS.related);

  const hasOwnTopic = overlap(old.own.keyWords, now.own.keyWords) > 0 && !old.isLeading;
  if (!hasOwnTopic && !isRewording(old.body, now.body, keyWordsOf(old.subject)))
    return isAtHome || old.name !== "" ? LIKENESS.nearby : LIKENESS.none;
  if (isAtHome) return best;
  if (old.name === "" && !hasOwnTopic && overlap(old.body.keyWords, now.body.keyWords) === 0)
    return LIKENESS.nearby;
  return isSameSubject && wording >= LIKENESS.reworded ? wording : LIKENESS.related;
}

function withOtherName(
  { old, now, isSameFile, wording, sides }: Pair,
  before: Occurrence,
  surroundings: Surroundings,
): number {
  const survives = surroundings.survives(before);
  const isSameBody = old.body.keyWords.length > 0 && old.body.words === now.body.words;
  const namesAgree =
    !old.isLeading &&
    overlap(keyWordsOf(`${old.name} ${old.scope}`), keyWordsOf(`${now.name} ${now.scope}`)) === 1;
  if (wording >= LIKENESS.reworded && !survives) {
    const isRenamed =
      isSameFile && (old.isLeading ? isSameBody && sides === 2 : namesAgree && (isSameBody || sides > 0));
    const isRehoused = old.name === now.name && isSameBody && old.body.keyWords.length > 2;
    if (isRenamed || isRehoused) return LIKENESS.renamed;
  }
  if (overlap(old.own.keyWords, now.own.keyWords) > 0.5 && !old.isLeading && !now.isLeading) {
    // A line that says what it is about can move alone. One that went with its subject was removed.
    const isSubjectGone = !(survives ?? (old.anchors.length === 0 || PROSE_FILE.test(before.revision.path)));
    if (wording < LIKENESS.sameLine || isSubjectGone || surroundings.hasTwin(before)) return LIKENESS.nearby;
    return old.own.keyWords.length > 1 ? wording : LIKENESS.reworded;
  }
  if (sides > 0 || isSameBody || namesAgree) return LIKENESS.nearby;
  return wording === LIKENESS.sameLine && survives ? LIKENESS.nearby : LIKENESS.none;
}
