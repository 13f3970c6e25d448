import { escapeRegExp } from "../../../io/config/placeholder-rule.js";
import type { Range } from "../../../io/syntax/source.js";
import { FORMAT_FIELD, splitFormat, stamp } from "../../../versions/stamp-format.js";
import type { Versioning } from "../../../versions/versioning.js";

/** A version in any scheme, with whatever is attached to its end. */
export const ANY_VERSION = String.raw`\d+\.[\dv](?:[\w.+-]{0,80}[a-zA-Z\d])?`;

const patterns = new Map<string | undefined, RegExp>();

/** What a format's fields might have written, without the format's text before and after them. */
export function findStamps(text: string, format: string | undefined): Range[] {
  const pattern = patterns.get(format) ?? stampPattern(format);
  patterns.set(format, pattern);
  return Array.from(text.matchAll(pattern), ({ 0: match, index }) => ({
    start: index,
    end: index + match.length,
  }));
}

function stampPattern(format: string | undefined): RegExp {
  const { prefix, fields = "{version}" } = splitFormat(format);
  const source = fields
    .split(FORMAT_FIELD)
    .map((part, index) => {
      if (index % 2 === 0) return escapeRegExp(part);
      if (part === "short") return String.raw`\d+(?:\.\d+){1,5}`;
      return part === "version" ? ANY_VERSION : String.raw`\d+`;
    })
    .join("");
  const opening = prefix === "" ? String.raw`(?<!\d|\d\.)` : `(?<=${escapeRegExp(prefix)})`;
  return new RegExp(opening + source, "g");
}

/** What a format's fields write for a version. */
export function fieldsOf(format: string | undefined, version: string, versions: Versioning): string {
  return stamp(splitFormat(format).fields, version, versions);
}

/** Whether a text from `findStamps` is this version's stamp. It may have a tail, as in `1.5.0-linux`. */
export function isStampOf(
  text: string,
  format: string | undefined,
  version: string,
  versions: Versioning,
): boolean {
  const written = fieldsOf(format, version, versions);
  return text.startsWith(written) && !/^\.?\d/.test(text.slice(written.length));
}
