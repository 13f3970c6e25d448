import { changedVersions } from "./changed-versions.js";
import { contextOf } from "./context.js";
import { LIKENESS, type Surroundings } from "./likeness.js";
import { matchOccurrences, type Matching, type Match } from "./match-occurrences.js";
import type { Occurrence, Revision, RevisionPair } from "./occurrence.js";
import { lineText, outlineOf } from "./token-lines.js";
import { saysAdded, wordsOf } from "./words.js";

/** Finds what each placeholder in some changed files was before the change. */
export function compareRevisions(pairs: readonly RevisionPair[]): Matching {
  const before = pairs.flatMap((pair) => pair.before?.occurrences ?? []);
  const { written, erased } = changedVersions(
    pairs,
    before.some(({ kind }) => kind === "token"),
  );
  if (before.length === 0 && erased.length === 0) return { origins: new Map(), hasLoss: false };
  const after = pairs.flatMap((pair) => pair.after?.occurrences ?? []);
  const { origins, hasLoss } = matchOccurrences({
    before,
    after,
    written,
    surroundings: surroundingsOf(pairs, before),
  });
  const orphans = after.filter((occurrence) => occurrence.kind === "token" && !origins.has(occurrence));
  return { origins: new Map([...origins, ...revertedStamps(erased, orphans)]), hasLoss };
}

/** `@since 1.0` that turns back into a token, as a late merge may make it, was either right or is being corrected. */
function revertedStamps(erased: readonly Occurrence[], tokens: readonly Occurrence[]): [Occurrence, Match][] {
  const keyOf = (occurrence: Occurrence): string => {
    const { own, name, scope } = contextOf(occurrence);
    return [occurrence.revision.path, own.words, name, scope].join("\0");
  };
  const stamps = new Map(
    erased.filter((version) => saysAdded(contextOf(version).own)).map((version) => [keyOf(version), version]),
  );
  return (stamps.size === 0 ? [] : tokens).flatMap((token): [Occurrence, Match][] => {
    const stamp = stamps.get(keyOf(token));
    return stamp ? [[token, { from: [stamp], mayBeNew: true, likeness: LIKENESS.related }]] : [];
  });
}

function surroundingsOf(pairs: readonly RevisionPair[], before: readonly Occurrence[]): Surroundings {
  const successors = new Map(pairs.map((pair) => [pair.before, pair.after]));
  const linesOf = new Map<Revision, Set<string>>();
  const counts = new Map<string, number>();
  const lineOf = (occurrence: Occurrence): string => contextOf(occurrence).own.words;
  for (const line of before.map(lineOf)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return {
    hasTwin: (old) => counts.get(lineOf(old)) !== 1,
    survives(old) {
      const successor = successors.get(old.revision);
      if (successor === undefined) return undefined;
      const outline = outlineOf(successor);
      const lines =
        linesOf.get(successor) ??
        new Set(Array.from({ length: outline.lineCount }, (_, line) => wordsOf(lineText(outline, line))));
      linesOf.set(successor, lines);
      return contextOf(old).anchors.every((line) => lines.has(line));
    },
  };
}
