import { commitStats, uncommittedStats, type FileStat } from "../../../io/git/diff-stats.js";
import { changesTo, type FileChange } from "../../../io/git/file-changes.js";
import type { Progress } from "../../../io/progress.js";
import type { Origin } from "../../../rule/annotations/model.js";
import type { Subject } from "../../../rule/annotations/statement.js";
import type { History } from "../../readable-releases.js";
import { isSetAside } from "../skipped-files.js";
import type { Archive } from "./archive.js";
import { mayContain } from "./find-subject.js";
import type { Lineage } from "./lineage.js";
import type { TaggedLine } from "./read-line.js";
import type { FileVersion, ReleaseFiles } from "./release-files.js";

/** A subject that is new in the release `first`, or in the coming one. */
export interface Arrival {
  readonly lineage: Lineage;
  readonly subject: Subject;
  readonly first: string | undefined;
}

export interface OriginQuery extends TaggedLine, Pick<History, "repository" | "isAncestor"> {
  readonly archive: Archive;
  readonly onProgress: Progress | undefined;
}

interface Revision extends FileVersion {
  readonly commit: string;
}

interface Size extends Pick<Origin, "added" | "removed"> {
  readonly removedByPath: ReadonlyMap<string, number>;
}

/** The commit that brought each subject into its file. Absent where only a merge did. */
export async function originsOf(
  query: OriginQuery,
  arrivals: readonly Arrival[],
): Promise<(Origin | undefined)[]> {
  if (arrivals.length === 0) return [];
  const { repository, archive, line, commits } = query;
  const revisions = await revisionsOf(query, arrivals);
  const digestOf = await archive.readUnreleased(revisions.flat(), query.onProgress);
  const found = arrivals.map(({ lineage, subject, first }, index) => {
    const later = lineage.digestOrToday(first);
    const hasSubject = (revision: Revision): boolean =>
      subject.kind === "file" || mayContain(digestOf(revision), subject, later);
    return revisions[index]?.find(hasSubject)?.commit;
  });
  const isUncommitted = (index: number): boolean =>
    found[index] === undefined && arrivals[index]?.first === undefined;
  const [stats, uncommitted] = await Promise.all([
    commitStats(repository, [...new Set(found.flatMap((commit) => commit ?? []))]),
    arrivals.some((_arrival, index) => isUncommitted(index)) ? uncommittedStats(repository) : [],
  ]);

  // One commit may have brought thousands of subjects, in as many files.
  const sizes = new Map<string, Size>();
  const sizeFor = (
    arrival: Arrival,
    commit: string | undefined,
    files: readonly FileStat[],
  ): Omit<Origin, "predatesNamed"> => {
    const previous = line.before(arrival.first);
    const key = `${commit} ${previous}`;
    const size = sizes.get(key) ?? sizeOf(files, arrival.lineage.past.files, previous);
    sizes.set(key, size);
    const { added, removed, removedByPath } = size;
    return { commit, added, removed, removedBeside: removedByPath.get(pathOf(arrival)) ?? 0 };
  };

  return arrivals.map((arrival, index): Origin | undefined => {
    if (isUncommitted(index)) return { ...sizeFor(arrival, undefined, uncommitted), predatesNamed: false };
    const commit = found[index];
    const made = stats.get(commit ?? "");
    if (made === undefined) return undefined;
    const { value } = arrival.lineage.probe.annotation;
    const [named] = value.kind === "version" ? line.position(value).named : [];
    const predatesNamed = named !== undefined && made.authored < (commits.get(named)?.time ?? 0);
    return { ...sizeFor(arrival, commit, made.files), predatesNamed };
  });
}

/** What each subject's file went through between the last release without it and the first with it, oldest first. */
async function revisionsOf(
  { repository, isAncestor, line, commits }: OriginQuery,
  arrivals: readonly Arrival[],
): Promise<Revision[][]> {
  const spans = arrivals.map((arrival) => ({
    path: pathOf(arrival),
    from: commits.get(line.before(arrival.first))?.commit ?? "",
    to: commits.get(arrival.first)?.commit ?? "",
  }));
  const distinct = (key: "path" | "to"): string[] => [...new Set(spans.map((span) => span[key]))];
  const byPath = new Map(distinct("path").map((path): [string, FileChange[]] => [path, []]));
  for (const change of (await changesTo(repository, distinct("to"), distinct("path"))).reverse())
    byPath.get(change.path)?.push(change);
  return spans.map(({ path, from, to }) =>
    (byPath.get(path) ?? []).flatMap(({ commit, after }) =>
      after !== undefined && isAncestor(commit, to) && !isAncestor(commit, from)
        ? { commit, path, blob: after }
        : [],
    ),
  );
}

function pathOf({ lineage, first }: Arrival): string {
  return lineage.file(first)?.path ?? lineage.probe.path;
}

/** What was removed from a file that never shipped cannot be an older form of the subject. */
function sizeOf(stats: readonly FileStat[], files: ReleaseFiles, previous: string | undefined): Size {
  const size = { added: 0, removed: 0, removedByPath: new Map<string, number>() };
  for (const { path, added, removed } of stats) {
    if (isSetAside(path)) continue;
    size.added += added;
    if (!files.hasName(path, previous)) continue;
    size.removed += removed;
    size.removedByPath.set(path, removed);
  }
  return size;
}
