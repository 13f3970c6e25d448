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
  const endingAt = new Map<number, string[]>();
  let states = 1;
  for (const [index, bytes] of encoded.entries()) {
    let state = 0;
    for (const byte of bytes) state = next[state * width + columnOf[byte]!] ||= states++;
    endingAt.set(state, [...(endingAt.get(state) ?? []), texts[index]!]);
  }

  const fallback = new Int32Array(states);
  /** The nearest of a state and its fallbacks at which a text ends, or 0. */
  const nearestEnd = new Int32Array(states);
  const byDepth = [0];
  for (const state of byDepth) {
    nearestEnd[state] = endingAt.has(state) ? state : nearestEnd[fallback[state]!]!;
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

  const opensText = columnOf.map((column) => Number(next[column] !== 0));
  return (content) => {
    const reached = new Set<number>();
    const { length } = content;
    for (let at = 0, state = 0; at < length; at++) {
      // Most bytes start no text, and this passes them several times faster.
      if (state === 0) while (at < length - 1 && opensText[content[at]!] === 0) at++;
      const byte = content[at]!;
      if (byte === CARRIAGE_RETURN) continue;
      state = next[state * width + columnOf[byte]!]!;
      // A text that ends inside a longer one is reached through that one's fallbacks.
      for (let end = nearestEnd[state]!; end !== 0 && !reached.has(end); end = nearestEnd[fallback[end]!]!)
        reached.add(end);
    }
    return new Set([...reached].flatMap((end) => endingAt.get(end) ?? []));
  };
}
