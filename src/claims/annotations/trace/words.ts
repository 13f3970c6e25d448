const DASH = 0x2d;
const UNDERSCORE = 0x5f;

/** Lower case for a letter or a digit, and 0 for a character that ends a word. */
const FOLDED = Uint8Array.from({ length: 128 }, (_, code) =>
  /[a-z\d$]/i.test(String.fromCharCode(code)) ? String.fromCharCode(code).toLowerCase().charCodeAt(0) : 0,
);

function fold(code: number): number {
  if (code < FOLDED.length) return FOLDED[code]!;
  // Typographic quotes and dashes, and the BOM.
  return (code >= 0x2000 && code <= 0x206f) || code === 0xfeff ? 0 : code;
}

/** Stays a small integer, which is the fastest kind of key. */
function mix(hash: number, folded: number): number {
  return (Math.imul(hash, 0x01000193) + folded) & 0x3fffffff;
}

/** The same for `dry-run`, `dry_run` and `dryRun`. */
export function wordHash(word: string): number {
  let hash = 0;
  for (let at = 0; at < word.length; at++) {
    const folded = fold(word.charCodeAt(at));
    if (folded !== 0) hash = mix(hash, folded);
  }
  return hash;
}

const FILTER_MASK = (1 << 18) - 1;

type VisitWord = (hash: number, start: number, end: number) => void;

/**
 * Makes a search that visits each wanted word of a text. `dry-run` is also `dry` and `run`. Hashing in place makes no
 * string for the words that nobody asked about, which are nearly all.
 */
export function wordFinder(wanted: ReadonlySet<number>): (text: string, visit: VisitWord) => void {
  // Turns most words away faster than the set can.
  const filter = new Uint8Array(FILTER_MASK + 1);
  for (const hash of wanted) if (hash !== 0) filter[hash & FILTER_MASK] = 1;

  return (text, visit) => {
    let joinedStart = -1;
    for (let at = 0; at < text.length; at++) {
      const start = at;
      let hash = 0;
      for (; at < text.length; at++) {
        const code = text.charCodeAt(at);
        const folded = fold(code);
        if (folded !== 0) hash = mix(hash, folded);
        else if (code !== UNDERSCORE) break;
      }
      if (at === start && joinedStart === -1) continue;
      if (filter[hash & FILTER_MASK] === 1 && wanted.has(hash)) visit(hash, start, at);
      if (at < text.length && text.charCodeAt(at) === DASH) {
        if (joinedStart === -1) joinedStart = start;
      } else if (joinedStart !== -1) {
        const joined = wordHash(text.slice(joinedStart, at));
        if (wanted.has(joined)) visit(joined, joinedStart, at);
        joinedStart = -1;
      }
    }
  };
}
