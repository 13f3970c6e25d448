import { posix } from "node:path";
import { changesIn, SUBMODULE, SYMLINK, type ChangedPath } from "../../../history/changes.js";
import type { OldFile } from "../../../history/file-index.js";
import type { History } from "../../../history/history.js";
import { groupBy } from "../../../rule/group-by.js";
import { WORK_TREE, type Release } from "../../../rule/timeline.js";
import { isBinary, isSetAside, isVendored, LARGEST_FILE } from "../skipped-files.js";
import { nameFinder, type NameUses } from "./find-names.js";
import type { Lineage } from "./lineage.js";
import { subjectKey, type Mark, type MarkReader, type Marks } from "./marks.js";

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

interface Content extends Pick<NameUses, "declared"> {
  readonly marks: Marks;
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
  const steps = groups.map((group, at) => {
    const names = group.flatMap(({ lineage, isSuspect }) =>
      isSuspect ? lineage.earliest.mark.subject.name : [],
    );
    return {
      group,
      findNames: nameFinder(names),
      changed: (changes[at] ?? []).filter(relevanceTo(group)),
    };
  });
  const stepsOf = groupBy(
    steps.flatMap((step) =>
      step.changed.flatMap(({ before, after }) =>
        [before ?? [], after ?? []].flat().map((file) => [file.blob + file.path, { file, step }] as const),
      ),
    ),
  );
  const contents = await history.read<Content>(
    [...stepsOf.values()]
      .map(([one]) => one!.file)
      .sort((left, right) => (left.path < right.path ? -1 : Number(left.path > right.path))),
    {
      maxBytes: LARGEST_FILE,
      read(bytes, path, blob) {
        const file = reader.open(path, isBinary(bytes) ? "" : bytes.toString());
        const declared = (stepsOf.get(blob + path) ?? []).flatMap(
          ({ step }) => step.findNames(file).declared,
        );
        return {
          marks: reader.read(file, blob),
          declared: declared.length > 0 ? structuredClone(declared) : declared,
        };
      },
    },
  );
  return steps.map(({ group, changed }) => [turnoverOf(changed, contents), group]);
}

function relevanceTo(group: readonly Newcomer[]): (change: ChangedPath) => boolean {
  const extensionsOf = (some: readonly Newcomer[]): Set<string> =>
    new Set(some.map(({ lineage }) => posix.extname(lineage.earliest.path)));
  const [any, ofSuspects] = [extensionsOf(group), extensionsOf(group.filter(({ isSuspect }) => isSuspect))];
  const ownFiles = new Set(group.map(({ lineage }) => lineage.earliest.path));
  return ({ path, before, after }) => {
    const extension = posix.extname(path);
    const isRemoved = after === undefined;
    if (before?.blob === SYMLINK || after?.blob === SYMLINK) return false;
    if (before?.blob === SUBMODULE) return ofSuspects.size > 0;
    if (isSetAside(path) && !ownFiles.has(path))
      return ofSuspects.has(extension) && (isRemoved || (before !== undefined && isVendored(path)));
    // A file that is gone may have been ported from another language.
    return isRemoved ? any.has(extension) || ofSuspects.size > 0 : ofSuspects.has(extension);
  };
}

function turnoverOf(
  changed: readonly ChangedPath[],
  contents: (file: OldFile) => Content | undefined,
): Turnover {
  const sides = changed.map(({ path, before, after }) => ({
    path,
    old: before && contents(before),
    now: after && contents(after),
    isNew: before === undefined,
    isGone: after === undefined,
  }));
  const markKey = ({ key, value }: Mark): string => `${key}\0${value.key}`;
  return {
    lostMarks: sides.flatMap(({ path, old, now, isGone }) =>
      surplus(old?.marks.all, now?.marks.all, markKey).map((item) => ({
        item,
        path,
        withFile: isGone,
      })),
    ),
    gainedMarks: sides.flatMap(({ path, old, now, isNew }) =>
      surplus(now?.marks.all, old?.marks.all, markKey).map((item) => ({
        item,
        path,
        withFile: isNew,
      })),
    ),
    lostDeclarations: sides.flatMap(({ path, old, now, isGone }) => {
      const kept = new Set(now?.declared.map(subjectKey));
      return (old?.declared ?? []).flatMap((item) =>
        kept.has(subjectKey(item)) ? [] : { item, path, withFile: isGone },
      );
    }),
    gainedDeclarations: new Set(
      sides.flatMap(({ old, now }) => surplus(now?.declared, old?.declared, subjectKey).map(subjectKey)),
    ),
    removedFiles: sides.flatMap(({ path, isGone }) => (isGone ? path : [])),
    hidden: changed.flatMap(({ before }) => (before && contents(before) === undefined ? before : [])),
  };
}

/** The items that the other list does not have as often. */
function surplus<Item>(
  ours: readonly Item[] = [],
  theirs: readonly Item[] = [],
  keyOf: (item: Item) => string,
): Item[] {
  if (ours === theirs) return [];
  const unmatched = groupBy(theirs.map((item) => [keyOf(item), item]));
  return ours.filter((item) => unmatched.get(keyOf(item))?.pop() === undefined);
}
