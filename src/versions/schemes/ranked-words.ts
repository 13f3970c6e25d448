import { compareRanks } from "../parts.js";
import type { Scheme } from "../scheme.js";

/** The words that a qualifier may contain. Each list ascends, and words in one string are synonyms. */
interface Words {
  readonly before: readonly string[];
  readonly release: string;
  readonly after: readonly string[];
}

/** A scheme whose qualifiers are known words and numbers, compared one by one. */
export function rankedWords(name: string, { before, release, after }: Words): Scheme {
  // Words before the release rank below 0, and those after it between 0 and 1, which is below any number.
  const groups = [...before, release, ...after];
  const rankOfWord = new Map(
    groups.flatMap((group, index) => {
      const offset = index - before.length;
      return group.split(" ").map((word) => [word, offset > 0 ? offset / groups.length : offset] as const);
    }),
  );
  const ranks = (qualifier: string): number[] =>
    (qualifier.toLowerCase().match(/\d+|[a-z]+/g) ?? []).map(
      (token) => rankOfWord.get(token) ?? Number(token),
    );

  return {
    name,
    stageOf(qualifier) {
      const ranked = ranks(qualifier);
      if (ranked.some(Number.isNaN) || /[._-]$/.test(qualifier)) return undefined;
      if (/snapshot|dev/i.test(qualifier)) return "development";
      return ranked.some((rank) => rank < 0) ? "prerelease" : "stable";
    },
    compare: (left, right) => compareRanks(ranks(left), ranks(right)),
  };
}
