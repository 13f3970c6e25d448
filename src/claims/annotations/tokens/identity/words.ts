import { ANY_VERSION } from "../stamps.js";

const VERSIONS = new RegExp(String.raw`(?<![a-zA-Z\d])[vV]?${ANY_VERSION}`, "g");

/** Words that any annotation may have, and that say nothing about which one it is. */
const FILLER = new Set(
  `a added after an and api are arrived as at available be been beginning by can exists feature first for from function has have
  here in introduced is it its later method needs new newer now of on only onward onwards option or present release released
  requires s shipped since starting support supported supports that the this to upcoming v version versionadded was we were will
  with works you availability beta experimental meta min minimum note stability stable status`.split(/\s+/),
);
const EVENT = /deprecat|remov|chang|updat|renam/;

/** A text's words, without versions, case, spacing or punctuation. */
export function wordsOf(text: string): string {
  const spaced = text.replace(VERSIONS, " ").replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ");
  return (
    spaced
      .toLowerCase()
      .match(/[\p{L}\p{M}\d]+/gu)
      ?.filter((word) => word !== "v")
      .join(" ") ?? ""
  );
}

/** The words that tell one annotation from another, with their endings dropped. */
export function keyWordsOf(words: string): string[] {
  const telling = words.split(" ").filter((word) => word !== "" && !FILLER.has(word));
  return [...new Set(telling.map((word) => word.replace(/(?<=...)(?:ing|ed|es|s|e)$/, "")))];
}

/** The share of the shorter list that the other has too. */
export function overlap(left: readonly string[], right: readonly string[]): number {
  return (
    left.filter((word) => right.includes(word)).length / Math.max(1, Math.min(left.length, right.length))
  );
}

export interface Phrase {
  readonly words: string;
  readonly keyWords: readonly string[];
  /** The code that it names: flags, and text in backticks. */
  readonly names: readonly string[];
}

export function phraseOf(text: string): Phrase {
  const words = wordsOf(text);
  const names = (text.match(/`[^`]*`|(?<!\S)--\w[\w-]*/g) ?? []).map(wordsOf).filter(Boolean);
  return { words, keyWords: keyWordsOf(words), names };
}

/** Whether one text may be the other in other words. `topic` has the words that both are known to be about. */
export function isRewording(before: Phrase, after: Phrase, topic: readonly string[] = []): boolean {
  if (before.words === after.words) return true;
  if (before.names.length > 0 && after.names.length > 0 && overlap(before.names, after.names) === 0)
    return false;
  const [old = [], now = []] = [before, after].map(({ keyWords }) =>
    keyWords.filter((word) => !topic.includes(word)),
  );
  const shared = overlap(old, now);
  if (old.length === 0 || now.length === 0 || shared === 1) return true;
  const keepsOpening = old[0] === now[0];
  // "zip import" and "tar import" differ as little as two wordings of one thing do.
  if (frameOf(before) === frameOf(after)) return keepsOpening && shared > 0.5;
  return shared > 0.5 || now.includes(old[0] ?? "");
}

/** An annotation that says "deprecated" is not the one that said "added". */
export function isSameEvent(before: Phrase, after: Phrase): boolean {
  const eventOf = ({ words }: Phrase): string | undefined => EVENT.exec(words.split(" ", 4).join(" "))?.[0];
  return eventOf(before) === eventOf(after);
}

/** An annotation such as `VersionChanged` is stamped, and later set back to the token for a new change. */
export function isReused({ words }: Phrase): boolean {
  return /chang|updat|modif/.test(words.split(" ", 4).join(" "));
}

export function saysAdded(wording: Phrase): boolean {
  return /since|added|introduced|new in/.test(wording.words) && !isReused(wording);
}

function frameOf({ words }: Phrase): string {
  return words
    .split(" ")
    .map((word) => (FILLER.has(word) ? word : "_"))
    .join(" ");
}
