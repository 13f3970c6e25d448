import { matchEach } from "../../../io/read/time-limit.js";
import type { Outline } from "../../../outline/outline.js";
import { nextDeclaration } from "../../../outline/subject.js";
import type { Role, Subject } from "../../../rule/annotations/statement.js";
import { commentSubject } from "./doc-tags/subject.js";
import { describedAround } from "./sphinx.js";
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
        const subject = () => subjectOf(file, start);
        if (end > start) found.push({ start, written: file.text.slice(start, end), role, subject });
      }
      return found;
    },
  };
}

/** As for a doc tag in a comment, an attribute on a line that starts like one, and a directive anywhere else. */
function subjectOf(file: Outline, offset: number): Subject {
  const line = file.lineOf(offset);
  if (file.isInComment(offset)) return commentSubject(file, line);
  const isAttribute = !file.isProse && /^\s*(?:@|#?\[)/.test(file.line(line));
  return isAttribute ? nextDeclaration(file, line) : describedAround(file, line);
}
