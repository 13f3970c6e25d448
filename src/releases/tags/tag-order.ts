import type { CommitGraph } from "../../io/git/commit-graph.js";
import type { Repository } from "../../io/git/repository.js";
import { byNumbers, isDate, numbersKey, type Parts } from "../../versions/parts.js";
import type { Tag } from "./tag-index.js";

/** For each commit in the history of these ascending tags, the lowest version that contains it. */
function lowestContaining({ parents }: CommitGraph, tags: readonly Tag[]): Map<string, Parts> {
  const lowest = new Map<string, Parts>();
  for (const { commit: tip, version } of tags) {
    const waiting = [tip];
    for (let commit = waiting.pop(); commit !== undefined; commit = waiting.pop()) {
      if (lowest.has(commit)) continue;
      lowest.set(commit, version);
      waiting.push(...(parents.get(commit) ?? []));
    }
  }
  return lowest;
}

/** For each commit that descends from one of these tags, the highest version in its history. */
function highestContained({ parents }: CommitGraph, tags: readonly Tag[]): Map<string, Parts> {
  const highest = new Map(tags.map(({ commit, version }) => [commit, version]));
  for (const [commit, its] of [...parents].reverse()) {
    for (const parent of its) {
      const [own, inherited] = [highest.get(commit), highest.get(parent)];
      if (inherited && (own === undefined || byNumbers(inherited, own) > 0)) highest.set(commit, inherited);
    }
  }
  return highest;
}

const RECENT = 10;

/**
 * Tells whether another tag could be a release of the project that has these. A project never tags one version at two
 * commits, nor a lower version on top of a higher one. A sibling package's numbers soon do both.
 */
export function fitsAmong(graph: CommitGraph, ours: readonly Tag[]): (other: Tag) => boolean {
  const plain = ours.filter(({ version }) => version.qualifier === "");
  const commitOf = new Map(plain.map(({ version, commit }) => [numbersKey(version), commit]));
  const [above, below] = [lowestContaining(graph, ours), highestContained(graph, plain)];
  return ({ version, commit }) =>
    (version.qualifier !== "" || (commitOf.get(numbersKey(version)) ?? commit) === commit) &&
    byNumbers(version, above.get(commit) ?? version) <= 0 &&
    byNumbers(version, below.get(commit) ?? version) >= 0;
}

/**
 * Leaves out tags whose major is far above the rest, when lower versions were released on top of them: a typing error
 * such as v11.0.0, or the dates that a project used before it took up other numbers.
 */
export async function withoutOutliers(repository: Repository, tags: readonly Tag[]): Promise<readonly Tag[]> {
  const majorAt = (index: number): number => tags[index]?.version.rank[1] ?? 0;
  const gap = tags.findLastIndex((_, index) => index > 0 && majorAt(index) > majorAt(index - 1) + 1);
  const [lower, highest] = [tags[gap - 1], tags.at(-1)];
  if (lower === undefined || highest === undefined || lower.commit === highest.commit) return tags;
  const graph = await repository.graph();
  const below = tags.slice(0, gap);
  // A history that came from Subversion has no tag in another's ancestry.
  const isOldDate =
    isDate(highest.version) &&
    !isDate(lower.version) &&
    (await isAncient(repository, highest, below.slice(-RECENT)));
  return isOldDate || graph.isAncestor(highest.commit, lower.commit)
    ? withoutOutliers(repository, below)
    : tags;
}

/** A tag that was made before most of the project's has not taken over from them, whatever its number. */
export async function isAncient(
  repository: Repository,
  { commit }: Tag,
  ours: readonly Tag[],
): Promise<boolean> {
  const { timeOf } = await repository.graph();
  return ours.filter((tag) => timeOf(tag.commit) > timeOf(commit)).length * 2 > ours.length;
}
