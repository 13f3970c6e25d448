import { trailingComment } from "../../../outline/comments.js";
import type { Outline } from "../../../outline/outline.js";
import { declaredOn, nextDeclaration, term } from "../../../outline/subject.js";
import type { Subject } from "../../../rule/annotations/statement.js";
import { writtenIn, type Style } from "./style.js";

const LINE = /(?:Since:|(?<deprecated>Deprecated:)(?=[ \t]+\d+\.\d))[ \t]+(?<written>\S.*)/g;
/** gtk-doc opens a comment with its subject: `gtk_widget_show:`, `GtkWidget:visible:` or `GtkWidget::show:`. */
const GTK_SUBJECT = /^\s*\*\s*(?:\w+::?)?([\w-]+):?\s*(?:\(.*)?$/;

/** `Since: 2.4` at the start of a comment's line, as in Go and GTK. */
export const sinceLine: Style = {
  hint: /Since:|Deprecated:[ \t]+\d/,
  // The value ends the line, or this is a sentence such as "Since 2.4, it is faster".
  typos: [
    {
      shape: /(?<=[/*] )[A-Za-z]{4,11} ?::? *(?=\S+$)/gm,
      tags: ["Since:", "Deprecated:"],
      beside: /Since: |\bpackage \w+$|^ \* \w+:$/m,
    },
    { shape: /(?<=[/*] )S[a-z]{3,5} +(?=\S*\w$)/gm, tags: ["Since:"], beside: /Since: / },
  ],
  *find(file) {
    for (const match of file.text.matchAll(LINE)) {
      const line = file.lineOf(match.index);
      const isTrailing = !file.isInComment(match.index);
      const before = isTrailing ? trailingComment(file, match.index) : file.before(match.index);
      if (before === undefined || !/^[\s/*#]*$/.test(before)) continue;
      yield {
        ...writtenIn(match),
        role: match.groups?.deprecated ? "deprecated" : "added",
        subject: () => (isTrailing ? declaredOn(file, line) : subjectOf(file, line)),
        needsValue: isTrailing,
      };
    }
  },
};

function subjectOf(file: Outline, line: number): Subject {
  const opening = file.commentStart(line);
  const name =
    file.line(opening).trim() === "/**" ? GTK_SUBJECT.exec(file.line(opening + 1))?.[1] : undefined;
  return name === undefined ? nextDeclaration(file, line) : term(name);
}
