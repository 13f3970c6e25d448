import { isNear, lettersOf } from "./spelling.js";

/** Words that projects write where a version is not known yet, by their letters alone: `n.e.x.t` is `next`. */
const KNOWN =
  /^v?(?:next|todo|tb[adc]|fixme|replaceme|unreleased|upcoming|placeholder)(?:major|minor|patch)?(?:version|release)?$|^(?:deploy|current\w*|new)version$|^version(?:next|tbd|placeholder)$/;
/** `x.y.z`, `X.X`, `XXX`, `2.XX`, `1.next` and `???`. A series such as `2.x` is not one. */
const BLANKS = /^v?(?:[xn?]+(?:\.[xyzn?]+)+|xx+|\?+|\d+(?:\.\d+)*\.(?:xx+|\?+|next|todo|tbd))$/i;
const OFTEN_MISSPELT = ["replaceme", "nextversion", "unreleased"];

/** Whether a value stands for a version that somebody meant to fill in. `configured` are the project's own. */
export function isToken(word: string, configured: readonly string[]): boolean {
  if (BLANKS.test(word.replace(/^[{<[]+|[}>\]]+$/g, ""))) return true;
  // A template's variable is filled in each time that the template is used.
  if (/\d|^\$\{|^\{\{.*[Vv]ersion|^<%|^#\{/.test(word)) return false;
  const letters = lettersOf(word);
  return KNOWN.test(letters) || [...OFTEN_MISSPELT, ...configured].some((token) => isNear(letters, token));
}

/** The words of a placeholder's token or pattern that could stand for a version. */
export function tokensOf(source: string): string[] {
  return source
    .replace(/\\[a-z]|\(\?<?[=!][^)]*\)/gi, " ")
    .split(/[ |]/)
    .map(lettersOf)
    .filter(
      (letters) =>
        letters.length >= 3 && !/^(?:since|added|deprecated|version(?:added|changed|removed))$/.test(letters),
    );
}
