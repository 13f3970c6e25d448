const DASH = 0x2d;
const UNDERSCORE = 0x5f;

/** Lower case for a letter or a digit, and 0 for a character that ends a word. */
const FOLDED = Uint8Array.from({ length: 128 }, (_, code) =>
  /[a-z\d$]/i.test(String.fromCharCode(code)) ? String.fromCharCode(code).toLowerCase().charCodeAt(0) : 0,
);

function fold(code: number): number {
  return code < FOLDED.length ? FOLDED[code]! : code;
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

/**
 * Visits each wanted word of a text. `dry-run` is also `dry` and `run`. Hashing in place makes no string for the
 * words that nobody asked about, which are nearly all.
 */
export function findWords(
  text: string,
  wanted: ReadonlySet<number>,
  visit: (hash: number, start: number, end: number) => void,
): void {
  let part = 0;
  let whole = 0;
  let partStart = 0;
  let wholeStart = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    const folded = code >= 0x2000 && code <= 0x206f ? 0 : fold(code);
    if (folded !== 0) {
      part = mix(part, folded);
      whole = mix(whole, folded);
    } else if (code !== UNDERSCORE) {
      if (part !== 0 && wanted.has(part)) visit(part, partStart, at);
      const isJoined = whole !== part;
      part = 0;
      partStart = at + 1;
      if (code === DASH && whole !== 0) continue;
      if (isJoined && wanted.has(whole)) visit(whole, wholeStart, at);
      whole = 0;
      wholeStart = at + 1;
    }
  }
}
