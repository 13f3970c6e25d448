import type { Repository } from "./repository.js";
import { records, runGit } from "./run.js";

/** Each commit's parents. */
type Graph = ReadonlyMap<string, readonly string[]>;

async function readGraph({ root }: Repository, tips: readonly string[]): Promise<Graph> {
  const lines = await runGit(root, ["rev-list", "--parents", "--stdin"], { input: tips });
  const graph = new Map<string, string[]>();
  for (const line of records(lines)) {
    const [commit = "", ...parents] = line.split(" ");
    graph.set(commit, parents);
  }
  return graph;
}

/** Marks the tip and its ancestors, and stops at commits that have a mark already. */
function mark<Mark>(graph: Graph, tip: string, marks: Map<string, Mark>, value: Mark): Map<string, Mark> {
  const waiting = [tip];
  for (let commit = waiting.pop(); commit !== undefined; commit = waiting.pop()) {
    if (marks.has(commit)) continue;
    marks.set(commit, value);
    waiting.push(...(graph.get(commit) ?? []));
  }
  return marks;
}

/** Answers any question of ancestry among tagged commits and HEAD, from one git process. */
export async function readAncestry(
  repository: Repository,
  tips: readonly string[],
): Promise<(ancestor: string, descendant: string) => boolean> {
  const graph = await readGraph(repository, tips);
  return (ancestor, descendant) => mark(graph, descendant, new Map(), true).has(ancestor);
}

/** For each released commit, the first of these releases that holds it. */
export async function firstReleases(
  repository: Repository,
  ascending: readonly { readonly version: string; readonly commit: string }[],
): Promise<ReadonlyMap<string, string>> {
  const graph = await readGraph(
    repository,
    ascending.map(({ commit }) => commit),
  );
  const first = new Map<string, string>();
  for (const { version, commit } of ascending) mark(graph, commit, first, version);
  return first;
}

/** The newest commits in HEAD's history that a release holds. */
export async function releasedFrontier(
  { root }: Repository,
  head: string,
  tags: readonly string[],
): Promise<string[]> {
  const input = [head, ...tags.map((commit) => `^${commit}`)];
  const unreleased = records(await runGit(root, ["rev-list", "--boundary", "--stdin"], { input }));
  if (unreleased.length === 0) return [head];
  const edge = unreleased.filter((line) => line.startsWith("-")).map((line) => line.slice(1));
  return edge.length < 2 ? edge : records(await runGit(root, ["merge-base", "--independent", ...edge]));
}
