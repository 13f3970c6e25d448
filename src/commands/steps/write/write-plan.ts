import { GitError } from "../../../io/git/run.js";
import type { Progress } from "../../../io/progress.js";
import { InputError } from "../../../io/input-error.js";
import type { Location } from "../../../io/read/location.js";
import { excerpt, lineAt } from "../../../io/syntax/source.js";
import { editsByFile, writeOf } from "../../../io/write/apply-edits.js";
import type { Edit } from "../../../io/write/edit.js";
import { quoteStamps } from "../../../io/write/quote-stamps.js";
import { writeFiles, type FileWrite } from "../../../io/write/write-files.js";
import { count, type Report } from "../../../reporters/report.js";
import { groupBy } from "../../../collections/group-by.js";

export interface WriteOptions {
  /** Return the same plan, and write nothing. */
  readonly dryRun?: boolean | undefined;
}

interface PlanOptions extends WriteOptions {
  readonly onProgress?: Progress | undefined;
  readonly tablePath?: string | undefined;
  /** In place of `tablePath`, for the plans of several packages. */
  readonly tablePaths?: readonly string[] | undefined;
}

export interface Outcome extends Pick<Report, "changes" | "diff"> {
  readonly writes: readonly FileWrite[];
}

/** Turns a plan's edits into files, and writes them unless this is a dry run. */
export async function writePlan(
  location: Location,
  edits: readonly Edit[],
  { dryRun, onProgress, tablePath, tablePaths = tablePath === undefined ? [] : [tablePath] }: PlanOptions,
): Promise<Outcome> {
  const files = await Promise.all(editsByFile(edits, tablePaths).map(quoteStamps));
  const git = await location.git;
  const globbed = files.find(({ source }) => !tablePaths.includes(source.path));
  if (git instanceof GitError && globbed !== undefined) {
    const reason = `git did not run (${git.message}), so it is unknown whether it ignores this file. Nothing was written.`;
    throw new InputError(reason, globbed.source.file);
  }
  const writes = files.map(writeOf);
  if (!dryRun) await writeFiles(location.root, writes, onProgress);
  return { writes, ...describeEdits(files.flatMap((file) => file.edits)) };
}

export function describeEdits(edits: readonly Edit[]): Pick<Report, "changes" | "diff"> {
  const changes = edits.map((edit) => ({ ...placeOf(edit), from: edit.from, to: edit.to }));
  const diff = joinNeighbours(edits).map(({ at, text }) => {
    const place = placeOf({ at, text });
    const before = excerpt(at);
    const after = excerpt(at, text).trimEnd();
    const added = after.startsWith(before) ? /^\r?\n([^]*)/.exec(after.slice(before.length))?.[1] : undefined;
    return added === undefined ? { ...place, before, after } : { ...place, before: "", after: added };
  });
  return { changes, diff };
}

type ShownEdit = Pick<Edit, "at" | "text">;

function placeOf({ at, text }: ShownEdit): { file: string; line: number } {
  // New lines are inserted at the end of the line above them.
  const startsBelow = at.start === at.end && /^\r?\n/.test(text);
  return { file: at.source.file, line: lineAt(at.source, at.start) + Number(startsBelow) };
}

/** Edits further apart on one line are shown apart, as a minified file may have thousands. */
const WIDEST_HUNK = 200;

/** Shown one by one, two edits of a line would each hide the other. */
function joinNeighbours(edits: readonly Edit[]): ShownEdit[] {
  const joined: ShownEdit[] = [];
  for (const edit of editsInOrder(edits)) {
    const { source, start, end } = edit.at;
    const last = joined.at(-1);
    const isNear =
      last?.at.source.path === source.path &&
      last.at.end <= start &&
      end - last.at.start <= WIDEST_HUNK &&
      lineAt(source, last.at.end) === lineAt(source, start);
    if (!isNear) joined.push(edit);
    else {
      const text = last.text + source.text.slice(last.at.end, start) + edit.text;
      joined[joined.length - 1] = { at: { ...last.at, end }, text };
    }
  }
  return joined;
}

function editsInOrder(edits: readonly Edit[]): Edit[] {
  const byFile = groupBy(edits.map((edit) => [edit.at.source.path, edit]));
  return [...byFile.values()].flatMap((own) => own.toSorted((left, right) => left.at.start - right.at.start));
}

export function describeSize({ changes, writes }: Outcome): string {
  return `${count(changes.length, "value")} in ${count(writes.length, "file")}`;
}
