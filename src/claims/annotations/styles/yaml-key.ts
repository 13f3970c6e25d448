import type { Role } from "../../../rule/annotations/statement.js";
import type { Outline } from "../../../outline/outline.js";
import type { StyleMatch } from "./style.js";

/** The values of a YAML key. Lines are matched, not parsed, since the YAML may be a string in another language. */
export function* yamlValues(file: Outline, key: string, role: Role): Generator<StyleMatch> {
  for (const match of file.text.matchAll(
    new RegExp(`${key}:[ \\t]+["']?(?=([^\\s"'#][^"'#\\r\\n]{0,200}))`, "g"),
  )) {
    if (!/^[\s-]*$/.test(file.before(match.index))) continue;
    const start = match.index + match[0].length;
    yield { start, written: match[1] ?? "", role, subject: "enclosing", isYaml: true };
  }
}
