import { textOf, type Span } from "../../io/syntax/source.js";
import { replace, type Edit } from "../../io/write/edit.js";
import { stamp } from "../../versions/stamp-format.js";
import type { Versioning } from "../../versions/versioning.js";
import type { Annotation } from "./model.js";

/** Writes a release over an annotation's value, with its `v`, its number of parts and the quotes that YAML needs. */
export function respell(annotation: Annotation, version: string, versions: Versioning): Edit {
  const { at, value, sample, isYaml, placeholder } = annotation;
  if (placeholder !== undefined) return stampEdit(at, placeholder.format, version, versions);
  const model = value.kind === "version" ? textOf(at) : sample;
  const text = model === undefined ? version : spellLike(model, version, versions);
  const isBare = isYaml && !/["']/.test(at.source.text[at.start - 1] ?? "");
  return { ...replace(at, text), text: isBare && /^\d+\.\d*0$/.test(text) ? `"${text}"` : text };
}

export function stampEdit(at: Span, format: string | undefined, version: string, versions: Versioning): Edit {
  const text = stamp(format, version, versions);
  // A v that leads the token is not written twice.
  const hasV = /^v\d/i.test(text) && /v/i.test(at.source.text.charAt(at.start - 1));
  return replace(at, hasV ? text.slice(1) : text);
}

export function spellLike(model: string, version: string, versions: Versioning): string {
  const [, prefix = "", digits = ""] = /^(v?)([\d.]*\d)/i.exec(model) ?? [];
  // A version such as 1305.v04f5 has no shorter spelling.
  if (!/^[\d.]+(?:[.-](?:release|final|ga))?$/i.test(version) || /[a-z]$/i.test(model))
    return prefix + version;
  const parts = [...versions.numbers(version)];
  const wanted = Math.max(2, digits.split(".").length);
  while (parts.length > wanted && parts.at(-1) === "0") parts.pop();
  while (parts.length < Math.min(wanted, 3) && parts.length > 1) parts.push("0");
  return prefix + parts.join(".");
}
