const MOST_SLIPS = 3;

/** The first of the closest names, whatever the case, if it is within one typo for every three characters. */
export function nearestName(name: string, names: readonly string[]): string | undefined {
  let nearest: string | undefined;
  let within = Math.min(MOST_SLIPS, Math.floor(name.length / 3));
  for (const other of names) {
    if (Math.abs(other.length - name.length) > within) continue;
    const typos = typosBetween(name.toLowerCase(), other.toLowerCase());
    if (typos <= within) [nearest, within] = [other, typos - 1];
  }
  return nearest;
}

/** Edit distance, where swapping two neighbours is one edit. Not a library's, since this entry has no dependencies. */
function typosBetween(left: string, right: string): number {
  let older: number[] = [];
  let last = Array.from({ length: right.length + 1 }, (_, at) => at);
  for (let row = 0; row < left.length; row++) {
    const next = [row + 1];
    for (let at = 0; at < right.length; at++) {
      const isSwap = row > 0 && at > 0 && left[row] === right[at - 1] && left[row - 1] === right[at];
      const replaced = isSwap ? Math.min(older[at - 1]!, last[at]!) + 1 : last[at]! + 1;
      next.push(Math.min(left[row] === right[at] ? last[at]! : replaced, last[at + 1]! + 1, next[at]! + 1));
    }
    [older, last] = [last, next];
  }
  return last[right.length]!;
}
