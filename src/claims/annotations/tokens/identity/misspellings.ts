import { escapeRegExp, type PlaceholderRule } from "../../../../io/config/placeholder-rule.js";
import type { Range } from "../../../../io/syntax/source.js";

/** A word that takes a version's place, as in `since TBD`. */
const OTHER_TOKEN =
  /(?:[Ss]ince|[Aa]dded|[Vv]ersion|[Cc]hanged|[Dd]eprecated|\bin)[^\w\n]{1,4}v?([A-Z][A-Z_]{2,40}|v?next|todo|tbd|[Uu]nreleased|[xX]\.[xyXY](?:\.[xzXZ])?)(?!\w)/g;
const GAP = String.raw`[ ._-]?`;
const LONGEST_TOKEN = 40;

/** Finds what may be a mistyped token: one that is a letter off, is in another case or has other punctuation. */
export function misspellingFinder(token: string, rule: PlaceholderRule): (text: string) => Range[] {
  const letters = (token.match(/[a-z\d]/gi) ?? []).map(escapeRegExp);
  const variants = [letters];
  for (let at = 0; letters.length > 3 && letters.length < LONGEST_TOKEN && at < letters.length; at++) {
    const [head, own, tail] = [letters.slice(0, at), letters.slice(at, at + 1), letters.slice(at + 1)];
    variants.push(
      [...head, ...tail],
      [...head, "[a-z\\d]", ...tail],
      [...head, "[a-z]", ...own, ...tail],
      [...head, ...own, "[a-z]", ...tail],
      [...head, ...tail.slice(0, 1), ...own, ...tail.slice(1)],
    );
  }
  // One of the halves survives any single typo, unless it is across their seam. Most files have neither.
  const half = (letters.length - 1) >> 1;
  const hint = new RegExp(
    [letters.slice(0, half), letters.slice(half + 1)].map((part) => part.join(GAP)).join("|"),
    "i",
  );
  const spellings = [...new Set(variants.map((variant) => variant.join(GAP)))].join("|");
  const nearMiss = new RegExp(`(?<![a-z\\d])v?(?:${spellings})(?![a-z\\d])`, "gi");

  return (text) => {
    const found: Range[] = [];
    if (letters.length === 0 || !hint.test(text.replaceAll(token, ""))) return found;
    for (const { 0: word, index: start } of text.matchAll(nearMiss)) {
      const end = start + word.length;
      // A pattern may ask for the text around its token.
      const corrected = text.slice(Math.max(0, start - 100), start) + token + text.slice(end, end + 100);
      if (rule.token !== undefined || corrected.search(rule.pattern) !== -1) found.push({ start, end });
    }
    return found;
  };
}

export function findOtherTokens(text: string): Range[] {
  return Array.from(text.matchAll(OTHER_TOKEN), ({ 0: match, 1: word = "", index }) => ({
    start: index + match.length - word.length,
    end: index + match.length,
  }));
}
