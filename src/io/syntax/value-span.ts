import type { Source, Span } from "./source.js";
import type { ScalarNode } from "./tree.js";

/** Where a scalar's value is written. */
export interface ValueSpan extends Span {
  /** The span is a whole value without quotes, which a new text may need. */
  readonly bare: boolean;
}

/** The span to replace when a scalar gets a new value: inside its quotes, if it has any. */
export function valueSpan(source: Source, node: ScalarNode): ValueSpan {
  const { start, end } = node;
  const raw = source.text.slice(start, end);
  if (/^["'`]/.test(raw)) return { source, start: start + 1, end: end - 1, bare: false };
  const value = node.text.trim();
  const inBlock = /^[|>]/.test(raw) ? raw.indexOf(value, raw.indexOf("\n")) : -1;
  if (inBlock !== -1)
    return { source, start: start + inBlock, end: start + inBlock + value.length, bare: false };
  return { source, start, end: start + raw.trimEnd().length, bare: true };
}
