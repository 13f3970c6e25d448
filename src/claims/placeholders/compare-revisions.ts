import { lineAround } from "../../io/syntax/source.js";
import { contextOf } from "./context.js";
import { matchOccurrences, type Matching } from "./match-occurrences.js";
import { ANY_STAMP, spelling, type Occurrence, type Revision } from "./occurrence.js";
import { outlineOf } from "./outline.js";
import { findStamps } from "./stamps.js";
import { wordsOf } from "./words.js";

/** A changed file. A side is absent where there is no file, or where it cannot matter. */
export interface RevisionPair {
  readonly before: Revision | undefined;
  readonly after: Revision | undefined;
}

/** Finds what each placeholder in some changed files was before the change. */
export function compareRevisions(pairs: readonly RevisionPair[]): Matching {
  const before = pairs.flatMap((pair) => pair.before?.occurrences ?? []);
  if (before.length === 0) return { origins: new Map(), hasLoss: false };
  const successors = new Map(pairs.map((pair) => [pair.before, pair.after]));
  const linesOf = new Map<Revision, Set<string>>();

  function survives(old: Occurrence): boolean | undefined {
    const successor = successors.get(old.revision);
    if (successor === undefined) return undefined;
    const outline = outlineOf(successor);
    const lines =
      linesOf.get(successor) ??
      new Set(["", ...Array.from({ length: outline.length }, (_, line) => wordsOf(outline.text(line)))]);
    linesOf.set(successor, lines);
    return lines.has(contextOf(old).subject);
  }

  const hasTokens = before.some(({ kind }) => kind === "token");
  return matchOccurrences({
    before,
    after: pairs.flatMap((pair) => pair.after?.occurrences ?? []),
    written: hasTokens ? writtenVersions(pairs) : [],
    survives,
  });
}

/** The versions that are new after the change. One that only moved does not count. */
function writtenVersions(pairs: readonly RevisionPair[]): Occurrence[] {
  const gone: Occurrence[] = [];
  const come: Occurrence[] = [];
  for (const { before, after } of pairs) {
    if (![before, after].some((side) => side?.occurrences.some(({ kind }) => kind === "token"))) continue;
    const [old, now] = [versionsByLine(before), versionsByLine(after)];
    for (const [line, found] of old)
      if (now.get(line)?.length !== found.length) for (const version of found) gone.push(version);
    for (const [line, found] of now)
      if (old.get(line)?.length !== found.length) for (const version of found) come.push(version);
  }
  const keyOf = (version: Occurrence): string => {
    const { own, name } = contextOf(version);
    return [spelling(version), own.words, name].join("\0");
  };
  const spare = new Map<string, number>();
  for (const key of gone.map(keyOf)) spare.set(key, (spare.get(key) ?? 0) + 1);
  return come.filter((version) => {
    const key = keyOf(version);
    const left = spare.get(key) ?? 0;
    spare.set(key, left - 1);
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
