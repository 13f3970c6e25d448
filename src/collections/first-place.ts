/** The first place in a sorted list from which a test holds, or the list's length. */
export function firstPlace<Item>(sorted: readonly Item[], holds: (item: Item) => boolean): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (holds(sorted[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}
