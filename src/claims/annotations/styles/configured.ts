import { matchEach } from "../../../io/read/time-limit.js";
import type { Role } from "../../../rule/annotations/statement.js";
import type { Style, StyleMatch } from "./style.js";

/** A style from the config. Its value is the pattern's first group, or else the whole match. */
export function configuredStyle(pattern: RegExp, role: Role): Style {
  const withIndices = new RegExp(pattern, `${pattern.flags}d`);
  return {
    hint: /(?:)/,
    find(file) {
      const found: StyleMatch[] = [];
      let matches: RegExpExecArray[] = [];
      matchEach([{ file: file.path }], () => {
        matches = [...file.text.matchAll(withIndices)];
      });
      for (const { indices, index } of matches) {
        const [start, end] = indices?.[1] ?? indices?.[0] ?? [index, index];
        const line = file.lineOf(start);
        const leads = file.isComment(line) || /^\s*(?:@|#?\[)/.test(file.line(line));
        const subject = leads && !file.isProse ? "next" : "enclosing";
        if (end > start) found.push({ start, written: file.text.slice(start, end), role, subject });
      }
      return found;
    },
  };
}
