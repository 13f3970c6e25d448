import { Outline } from "../../../outline/outline.js";
import type { Style, StyleMatch } from "../styles/style.js";
import { isNear, lettersOf } from "./spelling.js";

interface Correction {
  readonly start: number;
  readonly end: number;
  readonly tag: string;
}

/**
 * What would be an annotation if its tag were spelt right. The tags are corrected in a copy of the file, which the
 * style then reads, so its own rules on examples, roles and subjects hold. `found` are the file's real annotations.
 */
export function* findNearMisses(
  file: Outline,
  styles: readonly Style[],
  found: readonly StyleMatch[],
): Generator<StyleMatch> {
  const taken = new Set(found.map(({ start }) => file.lineOf(start)));
  for (const style of styles) {
    const byLine = correctionsOf(file, style, taken);
    if (byLine.size === 0) continue;
    const corrected = new Outline(file.path, correct(file.text, [...byLine.values()]));
    for (const match of style.find(corrected)) {
      const line = corrected.lineOf(match.start);
      const correction = byLine.get(line);
      // The value follows the tag, so it is as far from the end of its line as it was.
      const start = match.start - corrected.startOf(line + 1) + file.startOf(line + 1);
      if (correction !== undefined && start >= correction.end)
        yield { ...match, start, misspelt: correction.tag, needsValue: true };
    }
  }
}

function correctionsOf(
  file: Outline,
  { typos = [] }: Style,
  taken: ReadonlySet<number>,
): Map<number, Correction> {
  const byLine = new Map<number, Correction>();
  for (const { shape, tags, beside } of typos) {
    if (beside?.test(file.text) === false) continue;
    const meant = new Map<string, string | undefined>();
    for (const { 0: written, index: start } of file.text.matchAll(shape)) {
      if (!meant.has(written)) meant.set(written, tagMeantBy(written, tags));
      const tag = meant.get(written);
      if (tag === undefined) continue;
      const line = file.lineOf(start);
      if (!taken.has(line) && !byLine.has(line))
        byLine.set(line, { start, end: start + written.length, tag });
    }
  }
  return byLine;
}

/** Undefined for a tag that is right, and for another word. */
function tagMeantBy(written: string, tags: readonly string[]): string | undefined {
  const letters = lettersOf(written);
  return tags.find((tag) => written !== `${tag} ` && isNear(letters, lettersOf(tag)));
}

function correct(text: string, corrections: readonly Correction[]): string {
  let result = "";
  let copied = 0;
  for (const { start, end, tag } of corrections.toSorted((left, right) => left.start - right.start)) {
    result += `${text.slice(copied, start)}${tag} `;
    copied = end;
  }
  return result + text.slice(copied);
}
