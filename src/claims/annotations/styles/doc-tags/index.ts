import { perComment, trailingComment } from "../../../../outline/comments.js";
import type { Outline } from "../../../../outline/outline.js";
import { declaredOn } from "../../../../outline/subject.js";
import { writtenIn, type Style, type StyleMatch } from "../style.js";
import { documentedMember, isInlineCommand } from "./doxygen.js";
import { commentSubject } from "./subject.js";

/** Without "since", a plain word after `@deprecated` starts the reason, as in `@deprecated TODO Make private`. */
const NO_REASON = String.raw`(?=v?\d+\.\w|(?:NEXT|REPLACEME)\b|(?![A-Za-z]+\W*(?:\s|$)|\{@)[^\s\d?])`;
const SINCE = String.raw`(?:- |\(|[Dd]eprecated )?(?<since>[Ss]ince|[Aa]s of)[ \t]+`;
const TAG = new RegExp(
  String.raw`[@\\](?:since:?[ \t]+|(?<deprecated>deprecated):?[ \t]+(?:${SINCE}|in (?=v?\d+\.\d)|${NO_REASON}))(?<written>\S.*)`,
  "g",
);
/** A tag opens its line, or follows the other tags of a one-line comment. Anywhere else it is an example. */
const BEFORE_TAG = /^\s*(?:(?:\/\*+!?|\*|\/\/[/!]?|--+)\s*|#+'? {0,2})?$|^\s*\/\*\*[^`"]*\s$/;
/** In Joomla and elsewhere, `@deprecated 3.0` names the release that will remove it. */
const MAJOR = /^v?\d+\.0(?:\.0)?(?!\.?\d)/;
/** `as of 4.0, it will be removed`, with no other number to say when. */
const PROMISE = /^\S+ (?!.*\d\.\d).*\bwill\b/;
/** Markdown's fences and Doxygen's blocks of code. One that is never closed hides nothing. */
const EXAMPLE_EDGE = /^[\s/*#!]*(?:(?:`{3,}|~{3})[^`~]*$|[@\\](?:end)?(?:code|verbatim)(?:\{.*\})?$)/;

/** `@since` and `@deprecated since` in Javadoc, JSDoc, PHPDoc, YARD and Doxygen. */
export const docTags: Style = {
  hint: /[@\\](?:since|deprecated)/,
  typos: [
    { shape: /[@\\] ?[A-Za-z]{4,11}(?:[:;=]?[ \t\xA0]+|[:=]?(?=\d))/g, tags: ["@since", "@deprecated"] },
    { shape: /(?<=deprecated )[A-Za-z]{4,6}:? +/g, tags: ["since"], beside: /[@\\]deprecated/ },
  ],
  *find(file) {
    for (const match of file.text.matchAll(TAG)) {
      const position = positionOf(file, match.index);
      if (position === undefined) continue;
      const { start, written } = writtenIn(match);
      const { deprecated, since } = match.groups ?? {};
      const isBare = deprecated !== undefined && since === undefined;
      const isPromise = since?.toLowerCase() === "as of" && PROMISE.test(written);
      const mayBeDeadline = (isBare || isPromise) && /^v?\d+\.\d/.test(written);
      yield {
        start,
        written,
        role: deprecated ? "deprecated" : "added",
        subject: position.subject,
        needsValue: isBare || position.needsValue,
        mayLookAhead: mayBeDeadline && MAJOR.test(written),
        mayBeDeadline,
      };
    }
  },
};

/** Undefined where a tag is only an example or a mention. */
function positionOf(
  file: Outline,
  offset: number,
): Required<Pick<StyleMatch, "subject" | "needsValue">> | undefined {
  const line = file.lineOf(offset);
  // A tag takes the rest of its line, so even a long line is read once.
  const before = file.text.slice(file.startOf(line), offset);
  const member = documentedMember(file, offset);
  if (member !== undefined) return { subject: () => declaredOn(file, member), needsValue: true };
  if (!file.isInComment(offset)) {
    const endsLine = !/\*\/./.test(file.line(line).slice(before.length));
    const opensComment = /^(?:\/\/+|\/\*+|#) *$/.test(trailingComment(file, offset) ?? "");
    return opensComment && endsLine ? { subject: () => declaredOn(file, line), needsValue: true } : undefined;
  }
  const opensLine = BEFORE_TAG.test(before);
  if (!(opensLine || isInlineCommand(file, offset, before)) || exampleLines(file, line).has(line))
    return undefined;
  return { subject: () => commentSubject(file, line), needsValue: !opensLine };
}

const exampleLines = perComment((file, { first, last, text }): ReadonlySet<number> => {
  const lines = new Set<number>();
  if (!/```|~~~|[@\\]end(?:code|verbatim)/.test(text)) return lines;
  let opening: number | undefined;
  for (let line = first; line <= last; line++) {
    if (!EXAMPLE_EDGE.test(file.line(line))) continue;
    for (let inner = opening ?? line; inner < line; inner++) lines.add(inner);
    opening = opening === undefined ? line : undefined;
  }
  return lines;
});
