/**
 * The values in `before` that `after` has stamps for, where that is all that changed. Returns undefined where more did.
 * Line ends and a value's quotes do not count: git converts the first, and a stamp may need the second.
 */
export function valuesReplaced(before: string, after: string, stamps: RegExp): string[] | undefined {
  const old = bare(before);
  const [first = "", ...rest] = bare(after).split(new RegExp(`(${stamps.source})`));
  if (!old.startsWith(first)) return undefined;
  const values: string[] = [];
  let at = first.length;
  for (let index = 0; index < rest.length; index += 2) {
    const [stamp = "", kept = ""] = [rest[index], rest[index + 1]];
    const isLast = index + 2 >= rest.length;
    const from = at + (old.startsWith(stamp + kept, at) ? stamp.length : 1);
    const end = isLast ? old.length - kept.length : old.indexOf(kept, from);
    if (end <= at || !old.startsWith(kept, end)) return undefined;
    if (old.slice(at, end) !== stamp) values.push(old.slice(at, end));
    at = end + kept.length;
  }
  // With no stamp to account for them, changed quotes are somebody's edit.
  if (values.length === 0) return withLf(before) === withLf(after) ? [] : undefined;
  return values;
}

const withLf = (text: string): string => text.replaceAll("\r\n", "\n");
const bare = (text: string): string => withLf(text).replace(/(["'])(next|v?\d[\w.-]{0,100})\1/g, "$2");
