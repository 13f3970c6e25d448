import { writtenIn, type Style } from "./style.js";

const TAG =
  /[@\\](?:since:?|(?<deprecated>deprecated)(?:[ \t]+(?<since>[Ss]ince|[Aa]s of)|(?=[ \t]+v?\d+\.\d)))[ \t]+(?:[Vv]ersion[ \t]+)?(?<written>\S.*)/g;
/** A tag opens its line, or follows the other tags of a one-line comment. Anywhere else it is an example. */
const BEFORE_TAG = /^\s*(?:(?:\/\*+!?|\*|\/\/[/!]?|--+)\s*|#+'? {0,2})?$|^\s*\/\*\*[^`"]*\s$/;
/** In Joomla and elsewhere, `@deprecated 3.0` names the release that will remove it. */
const MAJOR = /^v?\d+\.0(?:\.0)?(?!\.?\d)/;

/** `@since` and `@deprecated since` in Javadoc, JSDoc, PHPDoc, YARD and Doxygen. */
export const docTags: Style = {
  hint: /[@\\](?:since|deprecated)/,
  *find(file) {
    for (const match of file.text.matchAll(TAG)) {
      const line = file.lineOf(match.index);
      if (!file.isComment(line) || !BEFORE_TAG.test(file.before(match.index))) continue;
      const { start, written } = writtenIn(match);
      const { deprecated, since } = match.groups ?? {};
      const mayBeDeadline = deprecated !== undefined && since === undefined;
      const mayLookAhead = mayBeDeadline && MAJOR.test(written);
      yield {
        start,
        written,
        role: deprecated ? "deprecated" : "added",
        subject: "next",
        mayLookAhead,
        mayBeDeadline,
      };
    }
  },
};
