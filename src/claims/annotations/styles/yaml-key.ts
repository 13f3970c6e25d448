import type { Outline } from "../../../outline/outline.js";
import { enclosingKey } from "../../../outline/subject.js";
import type { Role } from "../../../rule/annotations/statement.js";
import type { StyleMatch } from "./style.js";

/** A key of one or two words before a short value. Its colon, or the space after it, may be missing. */
export const KEY_SHAPE =
  /(?<=^[ \t-]{0,80})[A-Za-z][\w-]{2,16}(?: [A-Za-z]{3,8})?(?: ?::?[ \xA0]*| +)(?=[^\s=]+[ \t]*(?:#|$))/gm;

/** The values of a YAML key. Lines are matched, not parsed, since the YAML may be a string in another language. */
export function* yamlValues(file: Outline, key: string, role: Role): Generator<StyleMatch> {
  for (const match of file.text.matchAll(
    new RegExp(`${key}:[ \\t]+["']?(?=([^\\s"'#][^"'#\\r\\n]{0,200}))`, "g"),
  )) {
    if (!/^[\s-]*$/.test(file.before(match.index))) continue;
    const start = match.index + match[0].length;
    const subject = () => enclosingKey(file, file.lineOf(start));
    yield { start, written: match[1] ?? "", role, subject, isYaml: true };
  }
}
