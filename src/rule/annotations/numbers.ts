/** The numeric parts of a version. A part that is left out counts as 0. */
export type Numbers = readonly number[];

export function compareNumbers(left: Numbers, right: Numbers): number {
  for (let at = 0; at < Math.max(left.length, right.length); at++) {
    const difference = (left[at] ?? 0) - (right[at] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** Whether a release is one that a value means: `1.4` means any 1.4.x. */
export function isInSeries(value: Numbers, release: Numbers): boolean {
  return value.every((part, at) => part === (release[at] ?? 0));
}

/** Whether `later` is the next patch, minor or major after `earlier`. */
export function followsDirectly(earlier: Numbers, later: Numbers): boolean {
  const raised = later.findIndex((part, at) => part !== (earlier[at] ?? 0));
  return later[raised] === (earlier[raised] ?? 0) + 1 && later.slice(raised + 1).every((part) => part === 0);
}
