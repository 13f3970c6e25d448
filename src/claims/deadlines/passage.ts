/** The text on each side of a word, up to where its sentence, comment or string ends. Offsets are kept. */
export interface Passage {
  readonly before: string;
  readonly after: string;
}

/** Two indented lines, and a bound on the work for each word. */
const REACH = 240;

/** Where a line ends and its text goes on. */
const WRAPS = new RegExp(
  [
    // One string literal after another.
    /(?:\\n)?["'`][ \t]*(?:[+.\\]|<[<>])?[ \t\\]*\n[ \t]*(?:(?:[+.]|<[<>])[ \t]*)?[rfbu$]{0,2}["'`](?!["'`])/,
    // A line comment after one of its kind, and a line of a block comment. A tag or a list item starts anew.
    /(?=\n)(?<=(?<marker>\/\/|#|--)[^\n]*)\n[ \t]*\k<marker>[/!#:']?[ \t]+(?=[^\s@*-])(?!TODO|FIXME)/,
    /\n[ \t]*\*[ \t]+(?=[^\s@*-])/,
    // Plain lines, as in a docstring.
    /(?<=[\w,`'*}])(?=[ \t]*\\?\n)(?<!(?:\/\/|#)[^\n]*)[ \t]*\\?\n[ \t]*(?=[\w`(])(?!\w+: )/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const STARTS = /^[^]*(?:\n|[.;!?]\s|(?:^|[\s(=,[])[rfbu]?"|[(=,[]\s*[rfbu]?'|\/[/*]|#\s)/;
const ENDS = /\n|(?<=[.!?])\s|;|\*\//;

const blank = (text: string): string => " ".repeat(text.length);

export function passageAround(text: string, start: number, end: number): Passage {
  const from = Math.max(0, start - REACH);
  const joined = text
    .slice(from, end + REACH)
    .replaceAll("\r\n", " \n")
    .replaceAll("\r", "\n")
    .replace(WRAPS, blank);
  const before = joined.slice(0, start - from);
  const after = joined.slice(end - from);
  return {
    before: before.slice(STARTS.exec(before)?.[0].length),
    after: after.slice(0, ENDS.exec(after)?.index),
  };
}
