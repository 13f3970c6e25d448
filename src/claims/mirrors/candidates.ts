import type { Range } from "../../io/syntax/source.js";
import { NEXT, type Versioning } from "../../versions/versioning.js";

/** A text that might be a mirror's copy. */
export interface MirrorCandidate extends Range {
  readonly value: string;
  /** It limits a range from above, as in `<2.0.0`, where a floor does not belong. */
  readonly isUpperBound: boolean;
}

const NUMBER_RUN = /(?<![a-z\d]|\d\.)(v?)(\d(?:[\w.+-]{0,80}[a-z\d])?)/giy;
const NUMBER_START = /(?<![a-z\d]|\d\.)v?\d/gi;
const NEXT_ALONE = /(?<![\w.-])(?:v?next|vNext)(?![.-]?\w|\(|\s*=)/g;
const NEXT_IN_FILE_NAME = /(?<=\w-)v?next(?=(?:-\w+){0,9}\.[a-z])/g;
const PROSE_BEFORE = /\b(?:the|an?|this|that|our|your|its|their|see|read|click|comes?|do|up)\s{1,9}$/i;
const PROSE_AFTER = /^\s+(?!(?:and|or|on|onwards?|for|with|when|if|but|only)\b)[a-z]/;

/** The versions and `next`s in a piece of a line, in order. `isOurs` knows the project's releases and the pin. */
export function findCandidates(
  text: string,
  versions: Versioning,
  isOurs: (value: string) => boolean,
): MirrorCandidate[] {
  const found: (Range & { value: string })[] = [];
  for (const { index } of text.matchAll(NUMBER_START)) {
    if (index < (found.at(-1)?.end ?? 0)) continue;
    NUMBER_RUN.lastIndex = index;
    const [, v = "", run = ""] = NUMBER_RUN.exec(text) ?? [];
    const reading = readRun(run, versions, isOurs);
    if (reading) found.push({ start: index, end: index + v.length + reading.length, value: reading.value });
  }
  for (const { 0: word, index: start } of [
    ...text.matchAll(NEXT_ALONE),
    ...text.matchAll(NEXT_IN_FILE_NAME),
  ]) {
    const end = start + word.length;
    const isProse = PROSE_BEFORE.test(before(text, start)) || PROSE_AFTER.test(text.slice(end, end + 20));
    if (word !== NEXT || !isProse) found.push({ start, end, value: NEXT });
  }
  return found
    .map((candidate) => ({
      ...candidate,
      isUpperBound: /(?:<=?|!=)\s?$/.test(before(text, candidate.start)),
    }))
    .sort((left, right) => left.start - right.start);
}

function before(text: string, offset: number): string {
  return text.slice(Math.max(0, offset - 20), offset);
}

/** How much of `1.0.0-rc.1-linux.tar.gz` is the version: the longest start that is ours, or else its numbers. */
function readRun(
  run: string,
  versions: Versioning,
  isOurs: (value: string) => boolean,
): { length: number; value: string } | undefined {
  const numbers = /^\d+(?:\.\d+)*/.exec(run)?.[0] ?? "";
  const ends = [...run.matchAll(/[._+-]|$/g)]
    .map(({ index }) => index)
    .filter((end) => end >= numbers.length);
  const readings = ends.flatMap((length) => {
    const value = versions.read(run.slice(0, length));
    return value === undefined ? [] : { length, value };
  });
  const longest = readings.findLast(({ value }) => isOurs(value));
  if (longest === undefined) return readings.find(({ length }) => run.slice(0, length).includes("."));
  // `1.5.0+linux` reads as 1.5.0 too, and its tail must stay.
  const same = readings.filter(({ value }) => value === longest.value);
  return same.find(({ length, value }) => run.slice(0, length) === value) ?? same[0];
}
