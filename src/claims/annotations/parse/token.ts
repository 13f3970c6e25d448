/** Words that projects write where a version is not known yet, by their letters alone: `n.e.x.t` is `next`. */
const KNOWN =
  /^v?(?:next|todo|tb[adc]|fixme|replaceme|unreleased|upcoming|placeholder)(?:version|release|major|minor)?$|^(?:deploy|current\w*|new)version$|^version(?:next|tbd|placeholder)$/;
/** `x.y.z`, `X.X`, `XXX`, `2.XX`, `1.next` and `???`. A series such as `2.x` is not one. */
const BLANKS = /^v?(?:[xn?]+(?:\.[xyzn?]+)+|xx+|\?+|\d+(?:\.\d+)*\.(?:xx+|\?+|next|todo|tbd))$/i;
const OFTEN_MISSPELT = ["replaceme", "nextversion", "unreleased"];

/** Whether a value stands for a version that somebody meant to fill in. `configured` are the project's own. */
export function isToken(word: string, configured: readonly string[]): boolean {
  if (BLANKS.test(word)) return true;
  // A template's variable is filled in each time that the template is used.
  if (/\d|^\$\{|^\{\{|^<%|^#\{/.test(word)) return false;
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
        letters.length >= 3 && !/^(?:since|added|deprecated|version(?:added|changed))$/.test(letters),
    );
}

function lettersOf(word: string): string {
  return word.toLowerCase().replace(/[^a-z]/g, "");
}

/** Equal but for one slip (a letter added, dropped, changed or swapped with the next), or two in a long word. */
function isNear(word: string, token: string, slips = token.length >= 8 ? 2 : 1): boolean {
  if (word === token) return true;
  if (slips === 0 || Math.abs(word.length - token.length) > slips) return false;
  let same = 0;
  while (word[same] === token[same]) same++;
  const restIsNear = (inWord: number, inToken: number): boolean =>
    isNear(word.slice(same + inWord), token.slice(same + inToken), slips - 1);
  const isSwap = word[same] === token[same + 1] && word[same + 1] === token[same];
  return restIsNear(1, 0) || restIsNear(0, 1) || restIsNear(1, 1) || (isSwap && restIsNear(2, 2));
}
