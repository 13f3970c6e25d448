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
  const trimmed = plain.replace(/\s{2,}|[^\S ]/g, (gap) => {
    const breaks = gap.split("\n").length - 1;
    return [" ", "\n"][breaks] ?? "\f";
  });
  if (!/[\u0e00-\u17ff\u2e80-\ud7af]\n/.test(trimmed)) return trimmed.replaceAll("\n", " ");
  wrapInUnspaced ??= new RegExp(String.raw`(?<=${UNSPACED})(?<!\p{sc=Hangul})\n(?=${UNSPACED})`, "gu");
  return trimmed.replace(wrapInUnspaced, "").replaceAll("\n", " ");
}

/** Sets the words of an identifier or a flag apart: `readZIPFile`, `read_zip` and `--read-zip`. */
function splitIdentifiers(text: string): string {
  return text.replace(
    /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-zA-Z\d])[-_](?=[a-zA-Z\d])/g,
    " ",
  );
}

/** Stemmers take "important" for a form of "import", so the regular forms are spelled out. */
function formsOf(word: string): string[] {
  const forms = ENDINGS.map((ending) => word + ending);
  const stem = word.slice(0, -1);
  if (/[^aeiou]y$/.test(word)) forms.push(`${stem}ies`, `${stem}ied`);
  if (/[a-z]{2}e$/.test(word)) forms.push(`${stem}ing`);
  if (/[aeiou][b-df-hj-np-tvz]$/.test(word))
    forms.push(`${word}${word.at(-1)}ed`, `${word}${word.at(-1)}ing`);
  return forms;
}

function containsWord(notes: string, word: string): boolean {
  const needsStart = continuesWord(word[0]);
  const needsEnd = continuesWord(word.at(-1));
  const forms = formsOf(word);
  const stem = word.slice(0, /.[ey]$/.test(word) ? -1 : undefined);
  for (let at = notes.indexOf(stem); at !== -1; at = notes.indexOf(stem, at + 1)) {
    if (needsStart && continuesWord(notes[at - 1])) continue;
    const isHere = (form: string): boolean =>
      notes.startsWith(form, at) && !continuesWord(notes[at + form.length]);
    if (!needsEnd || forms.some(isHere)) return true;
  }
  return false;
}

/** Prepares notes once, for any number of floors. */
export function keywordFinder(notes: string): (keywords: readonly string[]) => boolean {
  const folded = fold(notes);
  let split: string | undefined;
  return (keywords) =>
    keywords.some((keyword) => {
      // Notes lose their backticks on the way to visible text.
      const word = keyword.replaceAll("`", "").trim();
      if (word === "") return false;
      if (containsWord(folded, fold(word))) return true;
      return containsWord((split ??= fold(splitIdentifiers(notes))), fold(splitIdentifiers(word)));
    });
}

/** Whether visible text contains the keyword, or any of a list. */
export function carriesKeyword(notes: string, keyword: string | readonly string[]): boolean {
  return keywordFinder(notes)([keyword].flat());
}
