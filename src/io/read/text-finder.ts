const CARRIAGE_RETURN = 0x0d;

/**
 * Finds which of many texts a file contains, in one pass (Aho-Corasick). A search for each text would read every old
 * version of the file once a floor. Carriage returns are passed over, so line ends make no difference.
 */
export function textFinder(texts: readonly string[]): (content: Uint8Array) => Set<string> {
  const encoded = texts.map((text) => Buffer.from(text.replaceAll("\r", "")));
  // Bytes that no text has share column 0, which keeps the table small.
  const columnOf = new Uint8Array(256);
  let width = 1;
  for (const bytes of encoded) for (const byte of bytes) columnOf[byte] ||= width++;

  const capacity = encoded.reduce((sum, bytes) => sum + bytes.length, 1);
  const next = new Int32Array(capacity * width);
  const ends: number[] = [];
  let states = 1;
  for (const bytes of encoded) {
    let state = 0;
    for (const byte of bytes) state = next[state * width + columnOf[byte]!] ||= states++;
    ends.push(state);
  }

  const fallback = new Int32Array(states);
  const byDepth = [0];
  for (const state of byDepth) {
    for (let column = 0; column < width; column++) {
      const target = next[state * width + column]!;
      const shorter = state === 0 ? 0 : next[fallback[state]! * width + column]!;
      if (target === 0) {
        next[state * width + column] = shorter;
      } else {
        fallback[target] = shorter;
        byDepth.push(target);
      }
    }
  }

  return (content) => {
    const reached = new Uint8Array(states);
    let state = 0;
    for (let at = 0; at < content.length; at++) {
      const byte = content[at]!;
      if (byte === CARRIAGE_RETURN) continue;
      state = next[state * width + columnOf[byte]!]!;
      reached[state] = 1;
    }
    // A text that ends inside a longer one is reached through that one's fallbacks.
    for (let at = byDepth.length - 1; at > 0; at--) {
      if (reached[byDepth[at]!]) reached[fallback[byDepth[at]!]!] = 1;
    }
    return new Set(texts.filter((_text, index) => reached[ends[index]!]));
  };
}
