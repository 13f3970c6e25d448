export function lettersOf(word: string): string {
  return word.toLowerCase().replace(/[^a-z]/g, "");
}

/** Equal but for one typo (a letter added, dropped, changed or swapped with the next), or two in a long word. */
export function isNear(word: string, token: string, typos = token.length >= 8 ? 2 : 1): boolean {
  if (word === token) return true;
  if (typos === 0 || Math.abs(word.length - token.length) > typos) return false;
  let same = 0;
  while (word[same] === token[same]) same++;
  const restIsNear = (inWord: number, inToken: number): boolean =>
    isNear(word.slice(same + inWord), token.slice(same + inToken), typos - 1);
  const isSwap = word[same] === token[same + 1] && word[same + 1] === token[same];
  return restIsNear(1, 0) || restIsNear(0, 1) || restIsNear(1, 1) || (isSwap && restIsNear(2, 2));
}
