import { posix } from "node:path";
import { Outline } from "../../../outline/outline.js";
import { groupBy } from "../../../collections/group-by.js";
import type { Spelling } from "../../../rule/missing/model.js";
import type { Parsed } from "../parse/parse-annotations.js";
import type { CodeFile, CodeFiles } from "./code-files.js";

function spellingsIn(text: string, annotations: readonly Parsed[]): Spelling[] {
  return annotations.flatMap(({ value, start, end, isInName, misspelt }) =>
    value.kind === "version" && !value.hasSuffix && !isInName && misspelt === undefined
      ? { numbers: value.numbers, text: text.slice(start, end) }
      : [],
  );
}

/** Each spelling once, the most used first. */
function byUse(all: readonly Spelling[]): Spelling[] {
  const groups = [...groupBy(all.map((one) => [one.text, one])).values()];
  return groups.sort((left, right) => right.length - left.length).map(([one]) => one!);
}

/** How a file and then its language's other files spell versions. Files that were not parsed are read only if none is known. */
export function spellingFinder(
  files: CodeFiles,
  parsed: readonly CodeFile[],
): (file: CodeFile) => readonly Spelling[] {
  const own = ({ source, annotations }: CodeFile): Spelling[] => spellingsIn(source.text, annotations);
  const inLanguage = (extension: string): Spelling[] => {
    let found = parsed.filter(({ path }) => path.endsWith(extension)).flatMap(own);
    for (const path of files.paths.filter((one) => one.endsWith(extension))) {
      if (found.length > 0) break;
      const text = files.bytes(path)?.toString() ?? "";
      found = spellingsIn(text, files.annotationsIn(new Outline(path, text)));
    }
    return byUse(found);
  };
  const known = new Map<string, Spelling[]>();
  return (file) => {
    const extension = posix.extname(file.path);
    if (!known.has(extension)) known.set(extension, inLanguage(extension));
    if (!known.has(file.path)) known.set(file.path, [...byUse(own(file)), ...known.get(extension)!]);
    return known.get(file.path)!;
  };
}
