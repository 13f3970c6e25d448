import type { OldFile } from "../../../history/file-index.js";
import type { History } from "../../../history/history.js";
import { groupBy } from "../../../collections/group-by.js";
import { isBinary, LARGEST_FILE } from "../skipped-files.js";
import type { formerFinder, NameUses } from "./find-names.js";
import type { MarkReader, Marks } from "./marks.js";

/** One version of a file: its annotations, and its declarations of the names that were asked for. */
export interface Content extends Pick<NameUses, "declared"> {
  readonly marks: Marks;
}

interface Question {
  readonly file: OldFile | undefined;
  readonly findNames: ReturnType<typeof formerFinder> | undefined;
}

const NONE: Content["declared"] = [];

/** Answers each question, unless its file cannot be read. One whose marks are known is read only to look for names. */
export async function readContents(
  history: History,
  reader: MarkReader,
  questions: readonly Question[],
): Promise<(Content | undefined)[]> {
  const unanswered: (readonly [OldFile, number])[] = [];
  const answers = questions.map(({ file, findNames }, at): Content | undefined => {
    const marks = findNames ? undefined : file && reader.known(file);
    if (file !== undefined && marks === undefined) unanswered.push([file, at]);
    return marks && { marks, declared: NONE };
  });
  const byBlob = groupBy(unanswered.map(([{ blob }, at]) => [blob, at]));
  // Git is fastest where the versions of a file follow each other.
  const files = [...groupBy(unanswered.map(([file]) => [file.path, file])).values()].flat();
  await history.read(files, {
    maxBytes: LARGEST_FILE,
    read(bytes, path, blob) {
      const outline = reader.open(path, isBinary(bytes) ? "" : bytes.toString());
      const marks = reader.read(outline, blob);
      for (const at of byBlob.get(blob) ?? []) {
        const { file, findNames } = questions[at]!;
        if (file?.path !== path) continue;
        const declared = findNames?.(outline) ?? NONE;
        // A slice of the text would keep all of it in memory.
        answers[at] = { marks, declared: declared.length > 0 ? structuredClone(declared) : NONE };
      }
    },
  });
  return answers;
}
