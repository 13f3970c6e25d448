import { describeCommits, type CommitFacts } from "../../../io/git/describe-commits.js";
import type { Repository } from "../../../io/git/repository.js";
import type { ProjectReleases } from "../../../releases/project-releases.js";
import { skipsOddMinors, snapshotTest } from "../../../rule/annotations/development.js";
import type { Annotation } from "../../../rule/annotations/model.js";
import { ReleaseLine } from "../../../rule/annotations/release-line.js";
import { WORK_TREE } from "../../../rule/timeline.js";
import { shareNumbers } from "../../../versions/coverage.js";
import type { Versioning } from "../../../versions/versioning.js";
import type { History, ReleaseCommit } from "../../readable-releases.js";

export interface TaggedLine {
  readonly line: ReleaseLine;
  /** Each release's commit in ascending order, and then HEAD, which has no version. */
  readonly commits: ReadonlyMap<string | undefined, CommitFacts & { readonly commit: string }>;
}

/** Sorts the tagged releases into main ones and backports, and works out what comes next. */
export async function readLine(
  { repository, commits: known, reached: onBranch, untagged, isAncestor }: History,
  { versions, notes, tags, drafts, versionFile }: ProjectReleases,
  cutting: string | undefined,
  annotations: readonly Annotation[],
): Promise<TaggedLine> {
  const commits = known.filter(({ commit }) => commit !== WORK_TREE);
  const { head = "" } = repository;
  const facts = await describeCommits(
    repository,
    [...commits.map(({ commit }) => commit), head].filter(Boolean),
  );
  const timeOf = ({ commit }: ReleaseCommit): number => facts.get(commit)?.time ?? 0;
  const cameAfter = (release: ReleaseCommit, other: ReleaseCommit): boolean =>
    timeOf(release) === timeOf(other)
      ? !isAncestor(release.commit, other.commit)
      : timeOf(release) > timeOf(other);
  const withoutBackports = (releases: readonly ReleaseCommit[]): ReleaseCommit[] => {
    const kept: ReleaseCommit[] = [];
    for (const [index, release] of [...releases.entries()].reverse()) {
      const higher = kept.at(-1);
      const isBackport =
        higher !== undefined &&
        cameAfter(release, higher) &&
        extendsLine(releases[index - 1], release, higher, versions);
      if (!isBackport) kept.push(release);
    }
    return kept.reverse();
  };

  const numbersOf = (version: string): number[] => versions.numbers(version).map(Number);
  const isSnapshot = snapshotTest(
    commits.map(({ version }) => numbersOf(version)),
    skipsOddMinors(annotations),
  );
  const isFinal = (version: string): boolean => versions.isStable(version) && !isSnapshot(numbersOf(version));
  const stable = commits.filter(({ version }) => isFinal(version));
  const reached = stable.findLast(({ version }) => onBranch.has(version) || version === untagged);
  let main = withoutBackports(stable);
  // On a maintenance branch, its own releases are the ones that count.
  if (reached !== undefined && !main.includes(reached))
    main = withoutBackports(stable.slice(0, stable.indexOf(reached) + 1));

  const tagged = commits.map(({ version }) => version);
  const upcoming = cutting ?? known.find(({ commit }) => commit === WORK_TREE)?.version;
  const listed = [...notes.keys()].filter((version) => version !== upcoming);
  const newest = versions.ascending([...listed, reached?.version ?? []].flat().filter(isFinal)).at(-1);
  const isAhead = (version: string): boolean =>
    newest !== undefined && versions.compare(version, newest) > 0 && !tagged.includes(version);
  const drafted = [...drafts.keys()].filter(isAhead);
  const next =
    upcoming ?? [versionFile?.version ?? [], drafted.length === 1 ? drafted : []].flat().find(isAhead);

  const described = [...commits, { version: undefined, commit: head }].flatMap(({ version, commit }) => {
    const found = facts.get(commit);
    return found === undefined ? [] : [[version, { ...found, commit }] as const];
  });
  const cited = new Map(
    annotations.flatMap(({ value }) =>
      value.kind === "version" ? [[value.key, value.numbers] as const] : [],
    ),
  );
  const line = new ReleaseLine({
    versions,
    isFinal,
    tagged,
    untagged,
    main: main.map(({ version }) => version),
    listed,
    notes,
    cited: [...cited.values()],
    strayTags: strayNumbers(repository, tags),
    declared: next !== undefined && isFinal(next) ? next : undefined,
    newest,
  });
  return { line, commits: new Map(described) };
}

/**
 * Whether a release goes on with a line that `higher` has left, as 1.4.3 does beside 1.5.0. A 1.4.0 that is dated after
 * 1.5.0 was only tagged late, as happens when history is imported.
 */
function extendsLine(
  previous: ReleaseCommit | undefined,
  release: ReleaseCommit,
  higher: ReleaseCommit,
  versions: Versioning,
): boolean {
  if (previous === undefined) return false;
  let depth = 1;
  while (depth < 4 && shareNumbers(release.version, higher.version, depth, versions)) depth++;
  return shareNumbers(previous.version, release.version, depth, versions);
}

/** The numbers in the tags that were not taken for this project's. */
function strayNumbers({ tags: all }: Repository, tags: ProjectReleases["tags"]): number[][] {
  const read = new Set([...tags.values()].map(({ name }) => name));
  // A scoped name is certainly another package's.
  const others = [...all.keys()].filter((name) => !read.has(name) && !name.includes("@"));
  return others.flatMap((name) => {
    const digits = /\d+(?:[._]\d+)+/.exec(name)?.[0];
    return digits === undefined ? [] : [digits.split(/[._]/).map(Number)];
  });
}
