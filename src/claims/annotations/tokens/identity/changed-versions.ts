import { lineAround } from "../../../../io/syntax/source.js";
import { contextOf } from "./context.js";
import { ANY_STAMP, spelling, type Occurrence, type Revision, type RevisionPair } from "./occurrence.js";
import { findStamps } from "../stamps.js";

/**
 * The versions that a change wrote, and those that it erased. One that only moved does not count. Written ones matter
 * only if there was a token that could have become one.
 */
export function changedVersions(
  pairs: readonly RevisionPair[],
  hadTokens: boolean,
): Record<"written" | "erased", Occurrence[]> {
  const gone: Occurrence[] = [];
  const come: Occurrence[] = [];
  for (const { before, after } of pairs) {
    if (before === undefined && !hadTokens) continue;
    const [old, now] = [versionsByLine(before), versionsByLine(after)];
    for (const [line, found] of old)
      if (now.get(line)?.length !== found.length) for (const version of found) gone.push(version);
    for (const [line, found] of now)
      if (old.get(line)?.length !== found.length) for (const version of found) come.push(version);
  }
  return { written: hadTokens ? without(come, gone) : [], erased: without(gone, come) };
}

function without(versions: readonly Occurrence[], others: readonly Occurrence[]): Occurrence[] {
  if (versions.length === 0) return [];
  const keyOf = (version: Occurrence): string => {
    const { own, name } = contextOf(version);
    return [spelling(version), own.words, name].join("\0");
  };
  const unmatched = new Map<string, number>();
  for (const key of others.map(keyOf)) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);
  return versions.filter((version) => {
    const key = keyOf(version);
    const left = unmatched.get(key) ?? 0;
    unmatched.set(key, left - 1);
    return left <= 0;
  });
}

/** A revision's versions that are not being followed, by the text around them. */
function versionsByLine(revision: Revision | undefined): Map<string, Occurrence[]> {
  const byLine = new Map<string, Occurrence[]>();
  if (revision === undefined) return byLine;
  const followed = new Set(revision.occurrences.map(({ start }) => start));
  for (const { start, end } of findStamps(revision.text, undefined)) {
    if (followed.has(start)) continue;
    const line = lineAround(revision, start);
    const key = revision.text.slice(Math.max(line.start, start - 100), Math.min(line.end, end + 100));
    const found = byLine.get(key) ?? [];
    found.push({ revision, start, end, kind: "stamp", rule: undefined, mask: ANY_STAMP });
    byLine.set(key, found);
  }
  return byLine;
}
