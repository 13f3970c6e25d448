import type { Written } from "../rule/model.js";
import type { Source } from "../syntax/source.js";
import type { ScalarNode } from "../syntax/tree.js";

/** The span to replace when a scalar gets a new value: inside its quotes, if it has any. */
export function writtenAt(source: Source, node: ScalarNode): Written {
  const { start, end } = node;
  const raw = source.text.slice(start, end);
  if (/^["'`]/.test(raw)) return { source, start: start + 1, end: end - 1, bare: false };
  const value = node.text.trim();
  const inBlock = /^[|>]/.test(raw) ? raw.indexOf(value, raw.indexOf("\n")) : -1;
  if (inBlock !== -1)
    return { source, start: start + inBlock, end: start + inBlock + value.length, bare: false };
  return { source, start, end: start + raw.trimEnd().length, bare: true };
}
