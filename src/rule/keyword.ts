// Korean has spaces, but joins its particles to the word.
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]`;
const OTHER_WIDTH = /[\uff01-\uff9f]+/g;
const ENDINGS = ["", "s", "es", "d", "ed", "ing"];

// Unicode classes take milliseconds to compile, and most notes never need them.
let spacedLetter: RegExp | undefined;
let wrapInUnspaced: RegExp | undefined;

function continuesWord(character: string | undefined): boolean {
  if (character === undefined) return false;
  if (character < "\u0080") return /[a-z\d]/.test(character);
  spacedLetter ??= new RegExp(String.raw`(?!${UNSPACED})[\p{L}\p{N}\p{M}]`, "u");
  return spacedLetter.test(character);
}

/** One case and width, one kind of space and apostrophe, and a line break only between paragraphs. */
function fold(text: string): string {
  const plain = text
    .replace(OTHER_WIDTH, (letters) => letters.normalize("NFKC"))
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("’", "'")
    .replaceAll("ς", "σ");
  const trimmed = plain.replace(/\s+/g, (gap) => {
    const breaks = gap.split("\n").length - 1;
    return [" ", "\n"][breaks] ?? "\f";
  });
  if (!/[\u0e00-\u17ff\u2e80-\ud7af]\n/.test(trimmed)) return trimmed.replaceAll("\n", " ");
  wrapInUnspaced ??= new RegExp(String.raw`(?<=${UNSPACED})(?<!\p{sc=Hangul})\n(?=${UNSPACED})`, "gu");
  return trimmed.replace(wrapInUnspaced, "").replaceAll("\n", " ");
}

function carriesFolded(notes: string, keyword: string): boolean {
  const needsStart = continuesWord(keyword[0]);
  const needsEnd = continuesWord(keyword.at(-1));
  for (let at = notes.indexOf(keyword); at !== -1; at = notes.indexOf(keyword, at + 1)) {
    if (needsStart && continuesWord(notes[at - 1])) continue;
    const end = at + keyword.length;
    const ends = (ending: string): boolean =>
      notes.startsWith(ending, end) && !continuesWord(notes[end + ending.length]);
    if (!needsEnd || ENDINGS.some(ends)) return true;
  }
  return false;
}

/** Prepares notes once, for any number of floors. */
export function keywordFinder(notes: string): (keywords: readonly string[]) => boolean {
  const folded = fold(notes);
  return (keywords) =>
    keywords.some((keyword) => {
      // Notes lose their backticks on the way to visible text.
      const wanted = fold(keyword.replaceAll("`", "").trim());
      return wanted !== "" && carriesFolded(folded, wanted);
    });
}

/** Whether visible text carries the keyword, or any of a list. */
export function carriesKeyword(notes: string, keyword: string | readonly string[]): boolean {
  return keywordFinder(notes)([keyword].flat());
}
