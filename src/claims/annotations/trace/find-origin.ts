import { posix } from "node:path";
import { SUBMODULE } from "../../../history/changes.js";
import type { Clues } from "../../../rule/annotations/model.js";
import type { Subject } from "../../../rule/annotations/statement.js";
import { groupBy } from "../../../collections/group-by.js";
import { isSetAside } from "../skipped-files.js";
import { isType } from "./find-names.js";
import { markOf, subjectKey, type Mark } from "./marks.js";
import type { Probe } from "./probe.js";
import type { InFile, Newcomer, Turnover } from "./turnover.js";

/** Where a newcomer was before, or else what speaks against its being new. */
export type Origin =
  /** With `hasRival`, an annotation that went from another place fits as well. */
  { readonly probe: Probe; readonly hasRival: boolean } | { readonly clues: Clues };

export function originFinder(turnover: Turnover): (newcomer: Newcomer) => Origin {
  const { lostMarks, gainedMarks, lostDeclarations, gainedDeclarations, removedFiles, hidden } = turnover;
  const stem = (path: string): string => posix.parse(path).name;
  const removed = groupBy(removedFiles.map((path) => [stem(path), path]));
  const lostByName = groupBy(lostMarks.map((lost) => [namesakeKey(lost.item), lost]));
  const declarations = groupBy(lostDeclarations.map((lost) => [lost.item.name, lost]));
  const reappeared = new Set(gainedMarks.map(({ item }) => item.key + item.value.key));
  const findRename = renameFinder(turnover);

  return ({ lineage, lacking, first, isSuspect }) => {
    const probe = lineage.earliest;
    const { path, mark } = probe;
    const { subject } = mark;
    const isInNewFile = !lineage.hasFile(lacking);
    const likeness = ({ item, path: other }: InFile<Pick<Subject, "scope" | "signature">>): number =>
      sharedEnd(other, path) +
      8 * Number(item.scope === subject.scope) +
      4 * Number(item.signature === subject.signature) +
      sharedWords(item.scope, subject.scope);
    // The same keys and headings come back in file after file.
    const mayMove = (lost: InFile<unknown>): boolean =>
      subject.kind === "declaration" ||
      subject.kind === "term" ||
      (subject.kind === "key" && subject.scope === "") ||
      lost.path === path ||
      (lost.withFile && isInNewFile);

    const withAnnotation = (lostByName.get(namesakeKey(mark)) ?? [])
      .filter(
        ({ item }) => item.key === mark.key || (isSuspect && !reappeared.has(item.key + item.value.key)),
      )
      .map((lost) => ({ ...lost, item: lost.item.subject }));
    const alone = (isSuspect ? (declarations.get(subject.name) ?? []) : [])
      .filter(
        ({ item }) =>
          (item.scope === subject.scope || isType(subject)) && (item.isExported || !subject.isExported),
      )
      // An overload that only moved has not become another.
      .filter(
        ({ item }) => subjectKey(item) === subjectKey(subject) || !gainedDeclarations.has(subjectKey(item)),
      )
      .map((lost) => ({ ...lost, item: { ...subject, ...lost.item } }));
    // A name such as index.js says nothing without its folder's.
    const files = (isInNewFile ? (removed.get(stem(path)) ?? []) : [])
      .filter((other) => subject.kind !== "file" || subject.name === stem(path) || sharedEnd(other, path) > 1)
      .map((other) => ({ item: subject, path: other, withFile: true }));
    const [from, second] =
      [withAnnotation, alone, files]
        .map((some) => some.filter(mayMove).sort((left, right) => likeness(right) - likeness(left)))
        .find((some) => some.length > 0) ?? [];

    if (from !== undefined && (!isSetAside(from.path) || isSetAside(path))) {
      const hasRival =
        second !== undefined && second.path !== from.path && likeness(second) === likeness(from);
      const moved = markOf({ ...mark, subject: from.item });
      return { probe: { ...probe, path: from.path, mark: moved }, hasRival };
    }
    // A submodule moves in most cycles. That excuses nothing that is being added to an old file.
    const mayBeAbsorbed = isInNewFile || first !== undefined;
    const unread = hidden.find((file) =>
      file.blob === SUBMODULE ? mayBeAbsorbed : posix.extname(file.path) === posix.extname(path),
    );
    if (!isSuspect) return { clues: { isInNewFile } };
    const hiddenBy = (from ?? unread)?.path;
    const submoduleChanged = hidden.some(({ blob }) => blob === SUBMODULE);
    return { clues: { isInNewFile, hiddenBy, submoduleChanged, ...findRename(probe, isInNewFile) } };
  };
}

function namesakeKey({ subject, role, value }: Mark): string {
  return [subject.name, role, value.key].join("\0");
}

/** Looks for an annotation with the same value that went, and did not just move or get another value. */
function renameFinder({ lostMarks, gainedMarks }: Turnover): (probe: Probe, isInNewFile: boolean) => Clues {
  const stayed = new Set(gainedMarks.flatMap(({ item }) => [item.key, namesakeKey(item)]));
  const valueKey = ({ role, value }: Mark): string => role + value.key;
  const gone = lostMarks.filter(
    ({ item, path }) => !stayed.has(item.key) && !stayed.has(namesakeKey(item)) && !isSetAside(path),
  );
  const byValue = groupBy(gone.map((lost) => [valueKey(lost.item), lost]));
  // One that was renamed within its own file explains nothing in any other.
  const successors = groupBy(gainedMarks.map(({ item, path }) => [valueKey(item) + path, item]));
  const unexplained = new Set(
    gone.filter(({ item, path }) => successors.get(valueKey(item) + path)?.pop() === undefined),
  );

  return ({ path, mark }, isInNewFile) => {
    const candidates = byValue.get(valueKey(mark)) ?? [];
    const words = wordsOf(mark.subject.name);
    const former = candidates.find(
      (lost) =>
        lost.path === path ||
        (unexplained.has(lost) &&
          ((lost.withFile && isInNewFile) ||
            wordsOf(lost.item.subject.name).some((word) => words.includes(word)))),
    );
    return {
      formerName: former?.item.subject.name,
      mayBeRenamed: candidates.some((lost) => unexplained.has(lost)),
    };
  };
}

/** Shorter words, such as "get", are in too many names. */
function wordsOf(name: string): string[] {
  return name
    .split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/)
    .flatMap((word) => (word.length > 3 ? word.toLowerCase() : []));
}

/** Below 1, so it only decides between places that are otherwise alike. */
function sharedWords(left: string, right: string): number {
  const [ours, theirs] = [wordsOf(left), wordsOf(right)];
  return ours.filter((word) => theirs.includes(word)).length / (ours.length + theirs.length + 1);
}

/** How many names two paths share at their ends, extensions aside. */
function sharedEnd(left: string, right: string): number {
  const [ours = [], theirs = []] = [left, right].map((path) =>
    path
      .replace(/\.\w+$/, "")
      .split("/")
      .reverse(),
  );
  const differs = ours.findIndex((name, at) => name !== theirs[at]);
  return Math.min(3, differs === -1 ? ours.length : differs);
}
