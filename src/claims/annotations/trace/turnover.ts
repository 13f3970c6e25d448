import { posix } from "node:path";
import { changesIn, SUBMODULE, SYMLINK } from "../../../history/changes.js";
import type { ChangedPath, OldFile } from "../../../history/file-index.js";
import type { History } from "../../../history/history.js";
import { groupBy } from "../../../collections/group-by.js";
import { oncePer } from "../../../collections/once-per.js";
import { WORK_TREE, type Release } from "../../../rule/timeline.js";
import { isSetAside, isVendored } from "../skipped-files.js";
import { formerFinder, type NameUses } from "./find-names.js";
import type { Lineage } from "./lineage.js";
import { subjectKey, type Mark, type MarkReader } from "./marks.js";
import { readContents, type Content } from "./read-contents.js";

/** An annotation that seems to have come, with its subject, between two releases. */
export interface Newcomer {
  readonly lineage: Lineage;
  readonly lacking: Release;
  /** Absent for the coming release. */
  readonly first: Release | undefined;
  /** Every changed file is read for it, and not only those that were removed. */
  readonly isSuspect: boolean;
}

/** Something that one file lost or gained. */
export interface InFile<Item> {
  readonly item: Item;
  readonly path: string;
  /** The whole file went, or came. */
  readonly withFile: boolean;
}

/** What went and came between two releases. */
export interface Turnover {
  readonly lostMarks: readonly InFile<Mark>[];
  readonly gainedMarks: readonly InFile<Mark>[];
  /** Only those with a newcomer's name. */
  readonly lostDeclarations: readonly InFile<NameUses["declared"][number]>[];
  /** The keys of those that some file gained. */
  readonly gainedDeclarations: ReadonlySet<string>;
  readonly removedFiles: readonly string[];
  /** Submodules, and files that cannot be read, that changed or went. */
  readonly hidden: readonly OldFile[];
}

/** A changed file, with what was read of each side. A side is absent where there is no file, or it cannot be read. */
interface ReadChange extends ChangedPath {
  readonly old: Content | undefined;
  readonly now: Content | undefined;
}

export function stepOf({ lacking, first }: Pick<Newcomer, "lacking" | "first">): readonly [string, string] {
  return [lacking.commit ?? "", first?.commit ?? WORK_TREE];
}

/** Groups the newcomers by the two releases that they came between, and reads what else changed there. */
export async function readTurnovers(
  history: History,
  reader: MarkReader,
  newcomers: readonly Newcomer[],
): Promise<(readonly [Turnover, readonly Newcomer[]])[]> {
  const groups = [...groupBy(newcomers.map((one) => [stepOf(one).join(), one])).values()];
  const changes = await changesIn(
    history,
    groups.map(([one]) => stepOf(one!)),
  );
  const setAside = new Map<string, boolean>();
  const isAside = (path: string): boolean =>
    setAside.get(path) ?? setAside.set(path, isSetAside(path)).get(path)!;
  const relevant = groups.flatMap((group, step) => {
    const subjects = group.flatMap(({ lineage, isSuspect }) =>
      isSuspect ? lineage.earliest.mark.subject : [],
    );
    const findNames = subjects.length > 0 ? formerFinder(subjects) : undefined;
    const ownFiles = new Set(group.map(({ lineage }) => lineage.earliest.path));
    return (changes[step] ?? [])
      .filter(relevanceTo(group, (path) => isAside(path) && !ownFiles.has(path)))
      .map((change) => ({ step, change, findNames, isOwn: ownFiles.has(change.path) }));
  });
  const olds = await readContents(
    history,
    reader,
    relevant.map(({ change, findNames }) => ({ file: change.before, findNames })),
  );
  // A name matters on the newer side where the older may have lost it, or where it may have moved to.
  const nows = await readContents(
    history,
    reader,
    relevant.map(({ change, findNames, isOwn }, at) => ({
      file: change.after,
      findNames: isOwn || olds[at]?.declared.length !== 0 ? findNames : undefined,
    })),
  );
  const byStep = groupBy(
    relevant.map(({ step, change: { path, before, after } }, at) => [
      step,
      { path, before, after, old: olds[at], now: nows[at] },
    ]),
  );
  return groups.map((group, step) => [turnoverOf(byStep.get(step) ?? []), group]);
}

function relevanceTo(
  group: readonly Newcomer[],
  isAside: (path: string) => boolean,
): (change: ChangedPath) => boolean {
  const extensionsOf = (some: readonly Newcomer[]): Set<string> =>
    new Set(some.map(({ lineage }) => posix.extname(lineage.earliest.path)));
  const [any, ofSuspects] = [extensionsOf(group), extensionsOf(group.filter(({ isSuspect }) => isSuspect))];
  return ({ path, before, after }) => {
    const isRemoved = after === undefined;
    if (before?.blob === SYMLINK || after?.blob === SYMLINK || (!isRemoved && ofSuspects.size === 0))
      return false;
    if (before?.blob === SUBMODULE) return ofSuspects.size > 0;
    const extension = posix.extname(path);
    if (isAside(path))
      return ofSuspects.has(extension) && (isRemoved || (before !== undefined && isVendored(path)));
    // A file that is gone may have been ported from another language.
    return isRemoved ? any.has(extension) || ofSuspects.size > 0 : ofSuspects.has(extension);
  };
}

const markKey = oncePer(({ key, value }: Mark) => `${key}\0${value.key}`);

function turnoverOf(changed: readonly ReadChange[]): Turnover {
  const inFiles = <Item>(
    side: "before" | "after",
    itemsOf: (change: ReadChange) => readonly Item[],
  ): InFile<Item>[] =>
    changed.flatMap((change) =>
      itemsOf(change).map((item) => ({ item, path: change.path, withFile: change[side] === undefined })),
    );
  return {
    lostMarks: inFiles("after", ({ old, now }) => surplus(old?.marks.all, now?.marks.all, markKey)),
    gainedMarks: inFiles("before", ({ old, now }) => surplus(now?.marks.all, old?.marks.all, markKey)),
    lostDeclarations: inFiles("after", ({ old, now }) => {
      const kept = old?.declared.length ? new Set(now?.declared.map(subjectKey)) : undefined;
      return old?.declared.filter((item) => !kept?.has(subjectKey(item))) ?? [];
    }),
    gainedDeclarations: new Set(
      changed.flatMap(({ old, now }) => surplus(now?.declared, old?.declared, subjectKey).map(subjectKey)),
    ),
    removedFiles: changed.flatMap(({ path, after }) => (after === undefined ? path : [])),
    hidden: changed.flatMap(({ before, old }) => (before && old === undefined ? before : [])),
  };
}

/** The items that the other list does not have as often. */
function surplus<Item>(
  ours: readonly Item[] = [],
  theirs: readonly Item[] = [],
  keyOf: (item: Item) => string,
): Item[] {
  if (ours === theirs || ours.length === 0) return [];
  const unmatched = groupBy(theirs.map((item) => [keyOf(item), item]));
  return ours.filter((item) => unmatched.get(keyOf(item))?.pop() === undefined);
}
