import { textOf, type Span } from "../syntax/source.js";
import type { ValueSpan } from "../syntax/value-span.js";

/** Replaces a span. `from` and `to` are the values as a report shows them. */
export interface Edit {
  readonly at: Span;
  readonly text: string;
  readonly from: string;
  readonly to: string;
}

export function replace(at: Span, text: string): Edit {
  return { at, text, from: textOf(at), to: text };
}

/** A bare number is replaced by a string, and a bare word by another only where YAML reads that as a string. */
export function replaceValue(at: ValueSpan, text: string): Edit {
  const staysBare = /^[\^~]?(?:next|v?\d+\.\d+\.\d+[\w.-]*)$/.test(text) && /\.ya?ml$/i.test(at.source.file);
  return { ...replace(at, text), text: at.bare && !staysBare ? JSON.stringify(text) : text };
}

/** The `v` that a version is written with, or nothing. */
export function leadingV(at: Span): string {
  return /^v/i.exec(textOf(at))?.[0] ?? "";
}
