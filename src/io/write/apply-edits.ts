import { errorAt, type Source } from "../syntax/source.js";
import type { Edit } from "./edit.js";
import type { FileWrite } from "./write-files.js";

export interface FileEdits {
  readonly source: Source;
  /** In the order of the file, and none overlapping. */
  readonly edits: readonly Edit[];
}

/** Sorts edits into their files. Tables come last: until they are written, the same command can run again. */
export function editsByFile(edits: readonly Edit[], tablePaths: readonly string[] = []): FileEdits[] {
  const byPath = new Map<string, { source: Source; edits: Edit[] }>();
  for (const edit of edits) {
    const { source } = edit.at;
    const file = byPath.get(source.path) ?? { source, edits: [] };
    if (file.source.text !== source.text)
      throw errorAt(source, 0, "this file changed while it was being read.");
    // Packages of a workspace each have their own name for a file that they share.
    file.edits.push(source === file.source ? edit : { ...edit, at: { ...edit.at, source: file.source } });
    byPath.set(source.path, file);
  }
  const files = [...byPath.values()].map((file) => ({ source: file.source, edits: inOrder(file.edits) }));
  const isTable = ({ source }: FileEdits): boolean => tablePaths.includes(source.path);
  return [...files.filter((file) => !isTable(file)), ...files.filter(isTable)];
}

/** At one place an insertion comes first, and then the widest replacement. */
function byPlace({ at: left }: Edit, { at: right }: Edit): number {
  const insertionFirst = Number(left.end > left.start) - Number(right.end > right.start);
  return left.start - right.start || insertionFirst || right.end - left.end;
}

function inOrder(edits: readonly Edit[]): Edit[] {
  const kept: Edit[] = [];
  for (const edit of edits.toSorted(byPlace)) {
    const previous = kept.at(-1);
    if (previous === undefined || previous.at.end <= edit.at.start) kept.push(edit);
    // One value may be found twice, such as a manifest's requirement that also has a mirror's marker.
    else if (!isPartOf(edit, previous)) {
      const clash = `${JSON.stringify(previous.to)} and ${JSON.stringify(edit.to)}`;
      throw errorAt(
        edit.at.source,
        edit.at.start,
        `two settings would write ${clash} at the same place. Narrow one.`,
      );
    }
  }
  return kept;
}

function isPartOf({ at, to }: Edit, outer: Edit): boolean {
  const isSamePlace = at.start === outer.at.start && at.end === outer.at.end;
  return isSamePlace
    ? outer.to.replace(/^["']|["']$/g, "") === to.replace(/^["']|["']$/g, "")
    : at.end <= outer.at.end && outer.to.includes(to);
}

export function editedText({ source: { text }, edits }: FileEdits): string {
  let edited = "";
  let from = 0;
  for (const edit of edits) {
    edited += text.slice(from, edit.at.start) + edit.text;
    from = edit.at.end;
  }
  return edited + text.slice(from);
}

export function writeOf(file: FileEdits): FileWrite {
  const { source } = file;
  return {
    file: source.file,
    path: source.path,
    before: source.text,
    // Made when asked for, so that thousands of files are not all in memory twice.
    get after() {
      return editedText(file);
    },
  };
}
