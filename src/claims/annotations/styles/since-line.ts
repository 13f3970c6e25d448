import type { Outline } from "../../../outline/outline.js";
import { writtenIn, type Style, type StyleMatch } from "./style.js";

const LINE = /(?:Since:|(?<deprecated>Deprecated:)(?=[ \t]+\d+\.\d))[ \t]+(?<written>\S.*)/g;
/** gtk-doc opens a comment with its subject: `gtk_widget_show:`, `GtkWidget:visible:` or `GtkWidget::show:`. */
const GTK_SUBJECT = /^\s*\*\s*(?:\w+::?)?([\w-]+):?\s*(?:\(.*)?$/;

/** `Since: 2.4` on a comment's own line, as in Go and GTK. */
export const sinceLine: Style = {
  hint: /Since:|Deprecated:[ \t]+\d/,
  *find(file) {
    for (const match of file.text.matchAll(LINE)) {
      const line = file.lineOf(match.index);
      if (!file.isComment(line) || !/^[\s/*#]*$/.test(file.before(match.index))) continue;
      const role = match.groups?.deprecated ? "deprecated" : "added";
      yield { ...writtenIn(match), role, subject: subjectOf(file, line) };
    }
  },
};

function subjectOf(file: Outline, line: number): StyleMatch["subject"] {
  const opening = file.commentStart(line);
  const name =
    file.line(opening).trim() === "/**" ? GTK_SUBJECT.exec(file.line(opening + 1))?.[1] : undefined;
  return name === undefined ? "next" : { name };
}
